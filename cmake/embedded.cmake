# limn_embed(ROOT PATTERN... [EXCEPT REGEX]) compiles the files that match into embedded_files.c,
# in the build folder.
function(limn_embed root)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" EXCEPT "")
  list(TRANSFORM arg_UNPARSED_ARGUMENTS PREPEND ${root}/ OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${root} ${patterns})
  if(arg_EXCEPT)
    list(FILTER files EXCLUDE REGEX ${arg_EXCEPT})
  endif()
  list(JOIN files "|" argument)
  list(TRANSFORM files PREPEND ${root}/)
  add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/embedded_files.c
    COMMAND ${CMAKE_COMMAND} -DROOT=${root} -DFILES=${argument}
      -DOUTPUT=${PROJECT_BINARY_DIR}/embedded_files.c -P ${root}/cmake/embed.cmake
    DEPENDS ${files} ${root}/cmake/embed.cmake
    COMMENT "Embedding effects, presets and templates" VERBATIM)
endfunction()
