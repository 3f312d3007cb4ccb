pkg_check_modules(LIMN_GTK IMPORTED_TARGET gtk4>=4.8)
if(NOT LIMN_GTK_FOUND)
  message(STATUS "limn-studio is left out: it needs GTK 4.8 or later (on Debian, libgtk-4-dev)")
  return()
endif()

pkg_check_modules(LIMN_GIO REQUIRED IMPORTED_TARGET gio-2.0)
limn_sources(sources apps/studio/model)
add_library(limn-studio-model STATIC ${sources})
target_include_directories(limn-studio-model PUBLIC .)
target_compile_definitions(limn-studio-model PUBLIC G_LOG_DOMAIN="limn-studio")
target_link_libraries(limn-studio-model PUBLIC limn-io PkgConfig::LIMN_GIO $<$<BOOL:${UNIX}>:m>)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(limn-studio ${sources})
target_link_libraries(limn-studio PRIVATE limn-studio-model PkgConfig::LIMN_GTK)
target_include_directories(limn-studio PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(limn-studio PRIVATE
  GDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8 GDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8)

# What lies behind the widgets needs no display, and is tested by itself.
if(LIMN_TESTS)
  enable_testing()
  add_executable(test_session ${PROJECT_SOURCE_DIR}/tests/studio/test_session.c)
  target_link_libraries(test_session PRIVATE limn-studio-model limn-test-support)
  set_target_properties(test_session PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_test(NAME test_session COMMAND test_session)
endif()
