cmake_minimum_required(VERSION 3.22)
# The version is in the Gradle plugin's folder, because users copy that folder and build it alone.
file(STRINGS gradle-glue/version.txt version)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS gradle-glue/version.txt)
project(hotset VERSION ${version} LANGUAGES C
        DESCRIPTION "Keeps an app's hot-code profile by revision, and says when to compile again")

include(CTest)
include(GNUInstallDirs)

option(HOTSET_WERROR "Make warnings errors, as CI does" OFF)
option(HOTSET_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wformat=2 -Wvla
                    -Wstrict-prototypes -Wmissing-prototypes -Wno-missing-field-initializers
                    $<$<BOOL:${HOTSET_WERROR}>:-Werror>)
# Some processors would fuse a multiplication with an addition, and round a score differently.
add_compile_options(-ffp-contract=off)
add_compile_definitions(HS_SANITIZE=$<BOOL:${HOTSET_SANITIZE}>)
if(HOTSET_SANITIZE)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -g -O1)
    add_link_options(-fsanitize=address,undefined)
    if(CMAKE_C_COMPILER_ID STREQUAL Clang) # which lets the same library serve tests/fuzz
        add_compile_options(-fsanitize=fuzzer-no-link)
    endif()
endif()

find_package(PkgConfig REQUIRED)
# One by one: asked for several at once, CMake looks for each library in the folders of all, and may
# take one that does not go with the headers. libgit2 is first, so that its headers are too.
set(libraries "")
foreach(module libgit2>=1.5 jansson libdeflate libpcre2-8 libxxhash libzip yaml-0.1 zlib)
    string(REGEX MATCH "^[a-z0-9]+" name ${module})
    pkg_check_modules(${name} REQUIRED IMPORTED_TARGET ${module})
    list(APPEND libraries PkgConfig::${name})
endforeach()

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
file(GLOB_RECURSE program_sources CONFIGURE_DEPENDS src/cli/*.c)
list(REMOVE_ITEM library_sources ${program_sources})
list(FILTER library_sources EXCLUDE REGEX "/src/base/os/") # cmake/os.cmake adds one system's

add_library(hotset_library STATIC ${library_sources})
set_target_properties(hotset_library PROPERTIES OUTPUT_NAME hotset)
target_include_directories(hotset_library PUBLIC src)
target_compile_definitions(hotset_library PUBLIC HS_VERSION="${PROJECT_VERSION}")
target_link_libraries(hotset_library PUBLIC ${libraries})

# Another libgit2's headers may still come first, as in /usr/local. This file then does not compile.
string(REGEX REPLACE "^([0-9]+)\\.([0-9]+).*" "HS_LIBGIT2_MAJOR=\\1;HS_LIBGIT2_MINOR=\\2"
       libgit2_release ${libgit2_VERSION})
set_source_files_properties(src/store/git/libgit2/open.c
                            PROPERTIES COMPILE_DEFINITIONS "${libgit2_release}")

add_executable(hotset ${program_sources})
target_link_libraries(hotset PRIVATE hotset_library)

# Parts with build steps of their own.
file(GLOB parts CONFIGURE_DEPENDS cmake/*.cmake)
foreach(part IN LISTS parts)
    include(${part})
endforeach()

if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
