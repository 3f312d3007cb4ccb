# limn inside a game: the SDL2 programs in examples/c, which link the limn library alone.
if(NOT LIMN_TESTS)
  return()
endif()

pkg_check_modules(LIMN_SDL IMPORTED_TARGET sdl2)
file(GLOB games CONFIGURE_DEPENDS examples/c/*.c)
if(LIMN_SDL_FOUND)
  foreach(source IN LISTS games)
    get_filename_component(name ${source} NAME_WE)
    add_executable(example-${name} ${source})
    target_include_directories(example-${name} PRIVATE ${LIMN_CGLM_INCLUDE_DIRS})
    target_link_libraries(example-${name} PRIVATE
      limn::limn PkgConfig::LIMN_SDL PkgConfig::LIMN_CORE $<$<BOOL:${UNIX}>:m>)
    if(TARGET test_embedding)
      add_dependencies(test_embedding example-${name})
    endif()
  endforeach()
endif()
