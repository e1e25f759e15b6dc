# What reading simpleperf recordings needs.
find_program(PROTOC protoc REQUIRED)
find_program(PROTOC_GEN_C protoc-gen-c REQUIRED)
pkg_check_modules(protobuf_c REQUIRED IMPORTED_TARGET libprotobuf-c)
pkg_check_modules(libzstd REQUIRED IMPORTED_TARGET libzstd)

set(generated ${PROJECT_BINARY_DIR}/generated)
set(file2 ${generated}/formats/perf/file2.pb-c)
file(MAKE_DIRECTORY ${generated})
add_custom_command(
    OUTPUT ${file2}.c ${file2}.h
    COMMAND ${PROTOC} --plugin=protoc-gen-c=${PROTOC_GEN_C} --c_out=${generated}
            formats/perf/file2.proto
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/src
    DEPENDS ${PROJECT_SOURCE_DIR}/src/formats/perf/file2.proto
    VERBATIM)
set_source_files_properties(${file2}.c PROPERTIES COMPILE_OPTIONS -w)

target_sources(hotset_library PRIVATE ${file2}.c ${file2}.h)
target_include_directories(hotset_library SYSTEM PRIVATE ${generated})
target_link_libraries(hotset_library PUBLIC PkgConfig::protobuf_c PkgConfig::libzstd)

# The C++ demangler is a C function in GCC's static C++ runtime. Homebrew has that in lib/gcc/current.
find_library(SUPCXX_LIBRARY supc++ HINTS ${CMAKE_C_IMPLICIT_LINK_DIRECTORIES} PATH_SUFFIXES gcc/current)
if(SUPCXX_LIBRARY)
    target_link_libraries(hotset_library PUBLIC ${SUPCXX_LIBRARY})
    set(unused_demangler demangle_no_cxx.c)
else()
    message(STATUS "GCC's libsupc++.a was not found, so `hotset perf dump` will leave C++ names mangled")
    set(unused_demangler demangle_cxx.c)
endif()
set_source_files_properties(src/formats/perf/${unused_demangler} PROPERTIES HEADER_FILE_ONLY ON)
