# hotset_add_profile(NAME ...): runs `hotset update` as a step of the build. See docs/cmake.md.
#
# find_package(Hotset) includes this file. Included by itself, it takes the program from the
# target Hotset::hotset if there is one, else from HOTSET_EXECUTABLE, else from PATH.
include_guard(GLOBAL)
cmake_policy(VERSION 3.22...3.25)

# The files that git rewrites whenever HEAD moves. A branch's own file would not do: git may pack it
# away, and a dependency that is missing fails the build or reruns the step for ever.
function(_hotset_find_head_files out folder)
    find_package(Git QUIET)
    set(files "")
    foreach(name HEAD logs/HEAD)
        execute_process(COMMAND "${GIT_EXECUTABLE}" rev-parse --git-path ${name}
                        WORKING_DIRECTORY "${folder}" RESULT_VARIABLE status ERROR_QUIET
                        OUTPUT_VARIABLE path OUTPUT_STRIP_TRAILING_WHITESPACE ENCODING UTF-8)
        cmake_path(ABSOLUTE_PATH path BASE_DIRECTORY "${folder}")
        if(status EQUAL 0 AND EXISTS "${path}")
            list(APPEND files "${path}")
        endif()
    endforeach()
    set(${out} "${files}" PARENT_SCOPE)
endfunction()

function(hotset_add_profile name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "ALL"
                          "RUNTIME;MAPPING;REFERENCE;CONFIG;MERGE;STORE;REVISION;OUT"
                          "APP;FRESH;EMIT;OPTIONS;DEPENDS")
    if(DEFINED arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "hotset_add_profile(${name}): unknown argument ${arg_UNPARSED_ARGUMENTS}")
    elseif(DEFINED arg_KEYWORDS_MISSING_VALUES)
        message(FATAL_ERROR "hotset_add_profile(${name}): ${arg_KEYWORDS_MISSING_VALUES} needs a value")
    endif()

    if(TARGET Hotset::hotset)
        set(program "$<TARGET_FILE:Hotset::hotset>")
    else()
        # A cross build's root has the programs of the target, which cannot run here.
        find_program(HOTSET_EXECUTABLE hotset REQUIRED NO_CMAKE_FIND_ROOT_PATH)
        set(program "${HOTSET_EXECUTABLE}")
    endif()

    if(NOT DEFINED arg_CONFIG AND EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/hotset.yaml")
        set(arg_CONFIG hotset.yaml)
    elseif(arg_CONFIG STREQUAL "none")
        unset(arg_CONFIG)
    endif()
    if(NOT DEFINED arg_OUT)
        set(arg_OUT "hotset/${name}")
    endif()
    cmake_path(ABSOLUTE_PATH arg_OUT BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE
               OUTPUT_VARIABLE out)
    cmake_path(APPEND out methods.txt OUTPUT_VARIABLE methods)
    cmake_path(APPEND out decision.json OUTPUT_VARIABLE decision)
    cmake_path(APPEND out inputs.d OUTPUT_VARIABLE depfile)

    if(NOT DEFINED arg_RUNTIME)
        set(reference "")
    elseif(arg_RUNTIME STREQUAL "mono")
        cmake_path(APPEND out reference.aprof OUTPUT_VARIABLE reference)
    elseif(NOT arg_RUNTIME MATCHES "^(art|coreclr)$")
        message(FATAL_ERROR
                "hotset_add_profile(${name}): RUNTIME is art, mono or coreclr, not ${arg_RUNTIME}")
    elseif(NOT DEFINED arg_APP AND NOT DEFINED arg_CONFIG)
        message(FATAL_ERROR "hotset_add_profile(${name}): RUNTIME ${arg_RUNTIME} needs an APP to bind to")
    elseif(arg_RUNTIME STREQUAL "art")
        cmake_path(APPEND out reference.prof OUTPUT_VARIABLE reference)
    else()
        cmake_path(APPEND out reference.mibc OUTPUT_VARIABLE reference)
    endif()

    # The depfile names methods.txt, so that comes first.
    set(outputs "${methods}" "${decision}" ${reference})
    set(inputs "${program}" ${arg_DEPENDS})
    # CMake reads a depfile as Ninja does, and rewrites it for the generator.
    set(flags "--out=${out}" "--depfile=${depfile}" --depfile-for=ninja)
    if(NOT DEFINED arg_CONFIG)
        list(APPEND flags --config=none)
    endif()
    if(arg_RUNTIME STREQUAL "coreclr")
        list(APPEND flags --runtime=coreclr)
    endif()
    foreach(keyword CONFIG APP MAPPING REFERENCE FRESH)
        string(TOLOWER ${keyword} flag)
        foreach(path IN LISTS arg_${keyword})
            if(NOT path MATCHES "^\\$<")
                cmake_path(ABSOLUTE_PATH path NORMALIZE)
            endif()
            list(APPEND flags "--${flag}=${path}")
            list(APPEND inputs "${path}")
        endforeach()
    endforeach()
    foreach(emit IN LISTS arg_EMIT)
        if(NOT emit MATCHES "^([^=]+)=(.+)$")
            message(FATAL_ERROR "hotset_add_profile(${name}): EMIT takes FORMAT=PATH, not ${emit}")
        endif()
        cmake_path(ABSOLUTE_PATH CMAKE_MATCH_2 BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE
                   OUTPUT_VARIABLE path)
        list(APPEND flags "--emit=${CMAKE_MATCH_1}=${path}")
        list(APPEND outputs "${path}")
    endforeach()
    foreach(keyword MERGE STORE REVISION)
        string(TOLOWER ${keyword} flag)
        if(DEFINED arg_${keyword})
            list(APPEND flags "--${flag}=${arg_${keyword}}")
        endif()
    endforeach()
    if(NOT DEFINED arg_REFERENCE AND NOT arg_STORE STREQUAL "none")
        _hotset_find_head_files(head_files "${CMAKE_CURRENT_SOURCE_DIR}")
        list(APPEND inputs ${head_files})
    endif()

    # CMake gives every custom command restat, and hotset leaves an unchanged output alone.
    add_custom_command(OUTPUT ${outputs}
                       COMMAND "${program}" update ${name} ${flags} ${arg_OPTIONS}
                       DEPENDS ${inputs}
                       DEPFILE "${depfile}"
                       WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
                       COMMENT "Updating the profile ${name}"
                       VERBATIM)
    if(arg_ALL)
        set(arg_ALL ALL)
    else()
        set(arg_ALL "")
    endif()
    add_custom_target(${name} ${arg_ALL} DEPENDS ${outputs})

    set(${name}_METHODS "${methods}" PARENT_SCOPE)
    set(${name}_DECISION "${decision}" PARENT_SCOPE)
    set(${name}_REFERENCE "${reference}" PARENT_SCOPE)
endfunction()
