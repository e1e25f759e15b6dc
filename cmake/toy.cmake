# hotset-toy is the program with one more runtime, which tests/toy runs. It is added as a real one
# would be: by its folder, and a row in the table. The new table takes the place of the library's.
if(NOT BUILD_TESTING)
    return()
endif()

set(table_file ${PROJECT_SOURCE_DIR}/src/runtimes/table.c)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${table_file})
file(READ ${table_file} table)
string(REGEX REPLACE "(ROW\\(hs_[a-z]+_runtime\\))\n" "\\1 ROW(hs_toy_runtime)\n" table "${table}")
file(CONFIGURE OUTPUT generated/toy_table.c CONTENT "${table}" @ONLY)

file(GLOB toy_sources CONFIGURE_DEPENDS tests/toy/runtime/*.c)
add_executable(hotset-toy $<TARGET_OBJECTS:hotset> ${toy_sources}
               ${PROJECT_BINARY_DIR}/generated/toy_table.c)
target_link_libraries(hotset-toy PRIVATE hotset_library)
