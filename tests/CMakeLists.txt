# Each folder is an area: its test_*.c are cmocka programs, and its test_*.py run the commands.
find_program(PYTEST NAMES pytest-3 pytest REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB unit_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.c)
foreach(source IN LISTS unit_tests)
    cmake_path(GET source PARENT_PATH area)
    cmake_path(GET source STEM stem)
    add_executable(${area}_${stem} ${source})
    target_include_directories(${area}_${stem} PRIVATE .)
    target_link_libraries(${area}_${stem} PRIVATE hotset_library PkgConfig::CMOCKA)
    add_test(NAME ${area}/${stem} COMMAND ${area}_${stem})
    set_tests_properties(${area}/${stem} PROPERTIES LABELS "unit;${area}" TIMEOUT 120)
endforeach()

# These areas and files have the label `slow`, which a plain scripts/test leaves to --all.
set(slow_tests bazel bench gradle msbuild soong
    carry/test_history.py faults/test_failing_disk.py faults/test_killed.py faults/test_out_of_memory.py
    package/test_installed.py platforms/test_archives.py platforms/test_programs.py
    report/test_in_a_browser.py report/test_links_and_history.py)

file(GLOB command_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.py)
if(HOTSET_SANITIZE) # its allocator is linked in, so no shim can stand in front of that
    list(REMOVE_ITEM command_tests faults/test_out_of_memory.py)
endif()
# add_command_test(NAME SCRIPT IS_SLOW [PYTEST_ARGUMENT...])
function(add_command_test name script is_slow)
    cmake_path(GET script PARENT_PATH area)
    add_test(NAME ${name} COMMAND ${PYTEST} -q -rs ${script} ${ARGN}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES LABELS ${area} TIMEOUT 600 ENVIRONMENT
        "HOTSET=$<TARGET_FILE:hotset>;HOTSET_SANITIZE=${HOTSET_SANITIZE};HOTSET_SKIPS=${PROJECT_BINARY_DIR}/skips.txt")
    if(is_slow OR area IN_LIST slow_tests OR script IN_LIST slow_tests)
        set_property(TEST ${name} APPEND PROPERTY LABELS slow)
    endif()
endfunction()

foreach(script IN LISTS command_tests)
    add_command_test(${script} ${script} OFF -m "not by_program")
    if(script MATCHES "^store/")
        add_command_test(${script}:by_program ${script} ON -m by_program)
    endif()
endforeach()

# Their first run fetches and builds much: old releases, or the archives with all their libraries.
set_tests_properties(carry/test_history.py platforms/test_archives.py platforms/test_programs.py
                     PROPERTIES TIMEOUT 2400 COST 200)
# The longest start first, so that no core is idle at the end.
set_tests_properties(gradle/test_builds.py msbuild/test_build.py soong/test_tree.py
                     PROPERTIES COST 100)
