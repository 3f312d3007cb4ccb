limn_sources(sources apps/limn)
add_executable(limn-cli ${sources})
set_target_properties(limn-cli PROPERTIES OUTPUT_NAME limn)
target_link_libraries(limn-cli PRIVATE limn-io $<$<BOOL:${UNIX}>:m>)
