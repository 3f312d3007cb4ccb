# limn_embed(ROOT PATTERN...) compiles the files that match into embedded_files.c, in the build folder.
function(limn_embed root)
  list(TRANSFORM ARGN PREPEND ${root}/)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${root} ${ARGN})
  list(JOIN files "|" argument)
  list(TRANSFORM files PREPEND ${root}/)
  add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/embedded_files.c
    COMMAND ${CMAKE_COMMAND} -DROOT=${root} -DFILES=${argument}
      -DOUTPUT=${PROJECT_BINARY_DIR}/embedded_files.c -P ${root}/cmake/embed.cmake
    DEPENDS ${files} ${root}/cmake/embed.cmake
    COMMENT "Embedding effects, presets and templates" VERBATIM)
endfunction()
