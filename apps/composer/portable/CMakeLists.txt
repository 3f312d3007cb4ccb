# The composer alone, with nothing to link at run time. ../build runs this with each cross compiler.
cmake_minimum_required(VERSION 3.21)
project(limn-composer LANGUAGES C)
set(YAML_SOURCE "" CACHE PATH "The unpacked source of libyaml 0.2.5")
set(CGLM_HEADERS "" CACHE PATH "A folder that holds only cglm/")
get_filename_component(root ${PROJECT_SOURCE_DIR}/../../.. ABSOLUTE)
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)

# The WebAssembly exports to three.js, and the programs to Godot 4.
if(EMSCRIPTEN)
  set(CMAKE_C_FLAGS_MINSIZEREL "-Oz -DNDEBUG")
  set(engine three)
  set(backend limn_three_backend)
else()
  set(engine godot)
  set(backend limn_godot4_backend)
endif()

include(${root}/cmake/embedded.cmake)
set(shaders gust light move tonemap turned_slope vertex)
list(TRANSFORM shaders REPLACE "(.+)" "src/render/shaders/\\1.glsl")
# The package has the glue as modules of its own.
limn_embed(${root} effects/*.glsl presets/*.yaml targets/common/* targets/${engine}/* ${shaders}
  EXCEPT "^targets/three/glue/")

set(folders base effect material compose scene scene/shapes reader export export/height
  export/godot export/three)
list(TRANSFORM folders REPLACE "(.+)" "${root}/src/\\1/*.c")
file(GLOB tier CONFIGURE_DEPENDS ${folders})
list(FILTER tier EXCLUDE REGEX "/base/(changes|process|system|workers)\\.c$")
file(GLOB program CONFIGURE_DEPENDS ../*.c)
set(yaml api parser reader scanner)
list(TRANSFORM yaml REPLACE "(.+)" "${YAML_SOURCE}/src/\\1.c")
set_source_files_properties(${yaml} PROPERTIES COMPILE_DEFINITIONS
  "YAML_VERSION_STRING=\"0.2.5\";YAML_VERSION_MAJOR=0;YAML_VERSION_MINOR=2;YAML_VERSION_PATCH=5")
# All else is built to be small, but textures are drawn in these.
set_source_files_properties(${root}/src/effect/kernel_run.c ${root}/src/material/bake.c
  PROPERTIES COMPILE_OPTIONS "-O3;-finline-functions")
if(EMSCRIPTEN)
  list(FILTER program EXCLUDE REGEX "/main\\.c$")
endif()

add_executable(limn-composer ${program} ${tier} ${yaml} ${PROJECT_BINARY_DIR}/embedded_files.c)
target_include_directories(limn-composer PRIVATE
  ${root}/include ${root}/src ${YAML_SOURCE}/include ${CGLM_HEADERS})
target_compile_definitions(limn-composer PRIVATE _XOPEN_SOURCE=700 CGLM_ALL_UNALIGNED YAML_DECLARE_STATIC)
set_source_files_properties(${root}/src/export/exporter.c
  PROPERTIES COMPILE_DEFINITIONS LIMN_ONLY_BACKEND=${backend})
# Fused multiplies would give each processor other textures under the same id.
target_compile_options(limn-composer PRIVATE -fno-math-errno -ffp-contract=off -ffunction-sections)

if(EMSCRIPTEN)
  target_compile_options(limn-composer PRIVATE -msimd128)
  # composer.js hands it the bytes, so it has no code of its own for Node.
  target_link_options(limn-composer PRIVATE --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web
    -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=4194304
    -sEXPORTED_FUNCTIONS=_limn_composer_answer,_malloc,_free)
elseif(WIN32)
  target_link_options(limn-composer PRIVATE -static -s -municode LINKER:--gc-sections,--stack,8388608)
elseif(APPLE)
  target_compile_definitions(limn-composer PRIVATE _DARWIN_C_SOURCE)
  target_link_options(limn-composer PRIVATE -s LINKER:-dead_strip)
else()
  target_link_options(limn-composer PRIVATE -static -s LINKER:--gc-sections)
  target_link_libraries(limn-composer PRIVATE m)
endif()
