# The programs that bench/wide runs beside limn.
foreach(name clip map presets)
  add_executable(bench-${name} ${name}.c)
  target_link_libraries(bench-${name} PRIVATE limn-io $<$<BOOL:${UNIX}>:m>)
  target_include_directories(bench-${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
endforeach()
