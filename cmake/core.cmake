# The limn library: everything through the renderer, with the built-in files compiled in.
set(core_modules epoxy yaml-0.1)
pkg_check_modules(LIMN_CORE REQUIRED IMPORTED_TARGET ${core_modules})
pkg_check_modules(LIMN_CGLM REQUIRED cglm) # used through its headers alone

include(cmake/embedded.cmake)
limn_embed(${PROJECT_SOURCE_DIR}
  effects/*.glsl presets/*.yaml examples/*.yaml examples/*.glsl targets/* src/render/shaders/*)

limn_sources(sources src/base src/effect src/material src/compose src/scene src/reader src/export src/render)
add_library(limn ${sources} ${PROJECT_BINARY_DIR}/embedded_files.c)
add_library(limn::limn ALIAS limn)
target_include_directories(limn
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE src ${LIMN_CGLM_INCLUDE_DIRS})
target_link_libraries(limn PRIVATE PkgConfig::LIMN_CORE Threads::Threads $<$<BOOL:${UNIX}>:m>)
