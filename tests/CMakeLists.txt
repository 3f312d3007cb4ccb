# Each test_NAME.c is one program and one ctest test. It shares the files in support/.
pkg_check_modules(LIMN_TESTING REQUIRED IMPORTED_TARGET cmocka spng)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

limn_sources(sources tests/support)
add_library(limn-test-support STATIC ${sources})
target_include_directories(limn-test-support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(limn-test-support PUBLIC limn-io PkgConfig::LIMN_TESTING PkgConfig::LIMN_CORE)
target_compile_definitions(limn-test-support PUBLIC
  LIMN_SOURCE_DIR="${PROJECT_SOURCE_DIR}" LIMN_BUILD_DIR="${PROJECT_BINARY_DIR}")

file(GLOB tests CONFIGURE_DEPENDS test_*.c)
foreach(source IN LISTS tests)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE limn-test-support)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endforeach()

# With llvmpipe's name hidden, the renderer takes the paths that it takes on a desktop GPU.
foreach(name test_blend_order test_host test_shape_and_light test_fire test_particles test_dither test_lighting test_live test_misuse test_shortcuts test_visibility test_water)
  add_test(NAME ${name}_as_gpu COMMAND ${name})
  set_tests_properties(${name}_as_gpu PROPERTIES TIMEOUT 600 ENVIRONMENT force_gl_renderer=Desk)
endforeach()

# Without clip control, as on WebGL 2 and macOS, depth has 24 bits and fitted planes.
add_test(NAME test_depth_fitted COMMAND test_depth)
set_tests_properties(test_depth_fitted PROPERTIES ENVIRONMENT MESA_EXTENSION_OVERRIDE=-GL_ARB_clip_control)

add_dependencies(test_composer limn-composer limn-cli)

# tests/godot/scenery/run compares Godot's wave heights with what this prints.
add_executable(godot_heights EXCLUDE_FROM_ALL godot/scenery/heights.c)
target_link_libraries(godot_heights PRIVATE limn-io)

# This test counts limn's allocations, apart from the driver's.
target_link_options(test_host_life PRIVATE
  LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)
