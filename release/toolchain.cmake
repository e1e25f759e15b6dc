# Builds for one platform with zig, which brings each system's C library and a linker for it.
# scripts/release sets two variables of the environment, which nested builds inherit:
#   HOTSET_PLATFORM  linux-x86_64, linux-aarch64, macos-arm64, macos-x86_64 or windows-x86_64
#   HOTSET_CACHE     the folder that holds sources/, and PLATFORM/prefix with the built libraries
string(REGEX MATCH "^(.+)-(.+)$" platform "$ENV{HOTSET_PLATFORM}")
set(system ${CMAKE_MATCH_1})
set(CMAKE_SYSTEM_PROCESSOR ${CMAKE_MATCH_2})
string(REPLACE arm64 aarch64 architecture ${CMAKE_SYSTEM_PROCESSOR})

if(system STREQUAL linux)
    set(CMAKE_SYSTEM_NAME Linux)
    set(CMAKE_C_COMPILER_TARGET ${architecture}-linux-musl)
    set(code_flags "-fPIE -fomit-frame-pointer")
    set(link_flags "-static -pie")
elseif(system STREQUAL macos)
    set(CMAKE_SYSTEM_NAME Darwin)
    set(CMAKE_C_COMPILER_TARGET ${architecture}-macos.11.0)
else()
    set(CMAKE_SYSTEM_NAME Windows)
    set(CMAKE_C_COMPILER_TARGET ${architecture}-windows-gnu)
    # PCRE2's pkg-config file lacks the macro, and libzip is older than that error of Clang's.
    set(code_flags "-DPCRE2_STATIC -Wno-error=incompatible-function-pointer-types")
    set(CMAKE_RC_COMPILER zig)
    set(CMAKE_RC_COMPILE_OBJECT "zig rc /:output-format coff /fo <OBJECT> -- <SOURCE>")
endif()

set(CMAKE_C_COMPILER zig cc)
set(CMAKE_C_ARCHIVE_CREATE "zig ar qcs <TARGET> <OBJECTS>")
set(CMAKE_C_ARCHIVE_APPEND "zig ar qs <TARGET> <OBJECTS>")
set(CMAKE_C_ARCHIVE_FINISH "")

# No path of the builder's is left in the program.
set(CMAKE_C_FLAGS_INIT "${code_flags} -g0 \"-ffile-prefix-map=$ENV{HOTSET_CACHE}=.\"")
set(CMAKE_EXE_LINKER_FLAGS_INIT "${link_flags} -s")

# Nothing of the builder's own system is found.
set(prefix $ENV{HOTSET_CACHE}/${platform}/prefix)
set(CMAKE_FIND_ROOT_PATH ${prefix})
set(CMAKE_PREFIX_PATH ${prefix})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_LIBDIR} ${prefix}/lib/pkgconfig)
set(ENV{PKG_CONFIG_PATH} "")
set(PKG_CONFIG_ARGN --static)
