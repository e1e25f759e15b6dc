# The fuzzer: the program's commands under libFuzzer's main. It takes Clang.
if(NOT BUILD_TESTING)
    return()
endif()

# Declared in every build, so that clang-tidy knows how to compile them.
add_library(fuzz_targets OBJECT EXCLUDE_FROM_ALL tests/fuzz/fuzzer.c tests/fuzz/targets.c)
target_link_libraries(fuzz_targets PUBLIC hotset_library)
if(NOT HOTSET_SANITIZE)
    return()
endif()

if(CMAKE_C_COMPILER_ID STREQUAL Clang)
    add_executable(fuzzer
                   "$<FILTER:$<TARGET_OBJECTS:hotset>,EXCLUDE,/(main|completion|manpage|topics)\\.c>")
    target_link_libraries(fuzzer PRIVATE fuzz_targets)
    target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()

find_program(PYTEST NAMES pytest-3 pytest REQUIRED)
add_test(NAME fuzz/fuzzing.py COMMAND ${PYTEST} -q -rs fuzz/fuzzing.py
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/tests)
set_tests_properties(fuzz/fuzzing.py PROPERTIES LABELS fuzz TIMEOUT 600 ENVIRONMENT
    "HOTSET=$<TARGET_FILE:hotset>;HOTSET_SKIPS=${PROJECT_BINARY_DIR}/skips.txt")
