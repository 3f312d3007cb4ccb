# For the tests and for work on the add-on. portable/ builds the ones that are shipped.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(limn-composer ${sources})
target_link_libraries(limn-composer PRIVATE limn)
target_include_directories(limn-composer PRIVATE ${PROJECT_SOURCE_DIR}/src ${LIMN_CGLM_INCLUDE_DIRS})
