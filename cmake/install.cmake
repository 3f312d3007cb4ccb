# cmake --install, and the shared libraries. See docs/installing.md.
option(LIMN_INSTALL "Add the rules for installing and packaging" ${PROJECT_IS_TOP_LEVEL})
if(NOT LIMN_INSTALL)
  return()
endif()

include(CMakePackageConfigHelpers)
set(generated ${PROJECT_BINARY_DIR}/install)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/limn)
set(abi ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
string(REGEX REPLACE "/$" "" pc_to_prefix ${pc_to_prefix})
cmake_path(APPEND pc_libdir "\${prefix}" ${CMAKE_INSTALL_LIBDIR})
cmake_path(APPEND pc_includedir "\${prefix}" ${CMAKE_INSTALL_INCLUDEDIR})

# Installs the library `name` as limn::`alias`, and a shared twin of it as limn::`alias`-shared.
function(limn_install_library name alias)
  cmake_parse_arguments(pc "" "DESCRIPTION;REQUIRES" USES ${ARGN})
  list(JOIN pc_USES " " pc_USES)
  set(targets ${name})
  set_target_properties(${name} PROPERTIES EXPORT_NAME ${alias})
  if(UNIX)
    set(shared ${name}-shared)
    list(APPEND targets ${shared})
    add_library(${shared} SHARED $<TARGET_OBJECTS:${name}>)
    get_target_property(libraries ${name} LINK_LIBRARIES)
    # limn-io calls parts of limn that limn does not export, so it takes its own hidden copy.
    if(limn IN_LIST libraries)
      target_link_libraries(${shared} PUBLIC limn-shared)
    endif()
    target_link_libraries(${shared} PRIVATE ${libraries} m)
    target_include_directories(${shared} INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    set_target_properties(${shared} PROPERTIES OUTPUT_NAME ${name} EXPORT_NAME ${alias}-shared
      LINKER_LANGUAGE C VERSION ${PROJECT_VERSION} SOVERSION ${abi})
  endif()
  if(UNIX AND NOT APPLE)
    # Calls within the library stay direct, and can be inlined.
    target_compile_options(${name} PRIVATE -fno-semantic-interposition)
    target_link_options(${shared} PRIVATE LINKER:--exclude-libs,ALL,--no-undefined)
    set_target_properties(${shared} PROPERTIES INSTALL_RPATH $ORIGIN)
  endif()
  install(TARGETS ${targets} EXPORT ${name}-targets)
  install(EXPORT ${name}-targets NAMESPACE limn:: DESTINATION ${package_folder})
  configure_file(cmake/limn.pc.in ${generated}/${name}.pc @ONLY)
  install(FILES ${generated}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

# Installs what `limn ARGUMENT` prints.
function(limn_install_output argument file folder)
  add_custom_command(OUTPUT ${generated}/${file}
    COMMAND limn-cli ${argument} > ${generated}/${file} DEPENDS limn-cli VERBATIM)
  add_custom_target(limn-${argument} ALL DEPENDS ${generated}/${file})
  install(FILES ${generated}/${file} DESTINATION ${folder})
endfunction()

limn_install_library(limn limn DESCRIPTION "${PROJECT_DESCRIPTION}" USES ${core_modules})
install(DIRECTORY include/limn TYPE INCLUDE)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs TYPE DOC PATTERN make EXCLUDE)
configure_package_config_file(cmake/limn-config.cmake.in ${generated}/limn-config.cmake
  INSTALL_DESTINATION ${package_folder})
write_basic_package_version_file(${generated}/limn-config-version.cmake
  COMPATIBILITY SameMinorVersion)
install(FILES ${generated}/limn-config.cmake ${generated}/limn-config-version.cmake
  DESTINATION ${package_folder})

if(LIMN_IO)
  limn_install_library(limn-io io DESCRIPTION "Reads scenes and writes pictures for limn"
    REQUIRES limn USES ${io_modules} epoxy)
  foreach(program limn-cli limn-studio)
    if(TARGET ${program})
      install(TARGETS ${program})
    endif()
  endforeach()
  if(NOT CMAKE_CROSSCOMPILING)
    limn_install_output(manual limn.1 ${CMAKE_INSTALL_MANDIR}/man1)
    if(TARGET limn-studio)
      file(CONFIGURE OUTPUT ${generated}/limn-studio.1 CONTENT ".so man1/limn.1\n")
      install(FILES ${generated}/limn-studio.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    endif()
    limn_install_output(completion limn ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
    limn_install_output(schema scene.schema.json ${CMAKE_INSTALL_DATADIR}/limn)
  endif()
endif()

include(cmake/package.cmake)
