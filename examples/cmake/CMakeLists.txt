# A Mono program, compiled ahead of time from its profiles.
cmake_minimum_required(VERSION 3.22)
project(greeter LANGUAGES NONE)

find_package(Hotset REQUIRED)
find_program(MCS mcs REQUIRED)
find_program(MONO mono REQUIRED)

set(app ${CMAKE_CURRENT_BINARY_DIR}/Greeter.exe)
add_custom_command(OUTPUT ${app} DEPENDS Greeter.cs VERBATIM
                   COMMAND ${MCS} -out:${app} ${CMAKE_CURRENT_SOURCE_DIR}/Greeter.cs)

# A recording also holds Mono's own libraries. The default of 100 new methods suits a real app.
hotset_add_profile(greeter RUNTIME mono APP ${app} FRESH profiles
                   OPTIONS --include-assembly ^Greeter$ --min-new-methods 3)

add_custom_command(OUTPUT ${app}.so DEPENDS ${app} ${greeter_REFERENCE} VERBATIM
                   COMMAND ${MONO} --aot=profile-only,profile=${greeter_REFERENCE} Greeter.exe)
add_custom_target(aot ALL DEPENDS ${app}.so)
add_dependencies(aot greeter)
