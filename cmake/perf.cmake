# What reading simpleperf recordings needs. Every command pays for each shared library at its start,
# so these are linked statically where the system has them so.
find_program(PROTOC_C protoc-c REQUIRED)
find_path(PROTOBUF_C_INCLUDES protobuf-c/protobuf-c.h REQUIRED)
find_path(ZSTD_INCLUDES zstd.h REQUIRED)
find_path(IBERTY_INCLUDES libiberty/demangle.h REQUIRED)
find_library(PROTOBUF_C_LIBRARY NAMES libprotobuf-c.a protobuf-c NAMES_PER_DIR REQUIRED)
find_library(ZSTD_LIBRARY NAMES libzstd.a zstd NAMES_PER_DIR REQUIRED)
find_library(IBERTY_LIBRARY iberty REQUIRED)

set(generated ${PROJECT_BINARY_DIR}/generated)
set(file2 ${generated}/formats/perf/file2.pb-c)
file(MAKE_DIRECTORY ${generated})
add_custom_command(
    OUTPUT ${file2}.c ${file2}.h
    COMMAND ${PROTOC_C} --c_out=${generated} formats/perf/file2.proto
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/src
    DEPENDS ${PROJECT_SOURCE_DIR}/src/formats/perf/file2.proto
    VERBATIM)
set_source_files_properties(${file2}.c PROPERTIES COMPILE_OPTIONS -w)

target_sources(hotset_library PRIVATE ${file2}.c ${file2}.h)
target_include_directories(hotset_library SYSTEM PRIVATE
                           ${generated} ${PROTOBUF_C_INCLUDES} ${ZSTD_INCLUDES} ${IBERTY_INCLUDES})
target_link_libraries(hotset_library PUBLIC ${PROTOBUF_C_LIBRARY} ${ZSTD_LIBRARY} ${IBERTY_LIBRARY})
