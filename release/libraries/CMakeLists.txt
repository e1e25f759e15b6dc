# Builds what a release links in, as static libraries, and installs it with its pkg-config files.
# SOURCES has a folder for each line of ../sources.txt.
cmake_minimum_required(VERSION 3.22)
project(hotset_libraries LANGUAGES C)
include(ExternalProject)
set(CMAKE_INSTALL_MESSAGE NEVER)
add_compile_options(-w)

# These need no configuring, and several have no build system that can cross-compile.
# plain_library(NAME IN FOLDER SOURCES GLOB... [HEADERS FILE... [UNDER FOLDER]] [MODULE NAME]
#               [DEFINE MACRO...] [USERS_DEFINE MACRO])
function(plain_library name)
    cmake_parse_arguments(PARSE_ARGV 1 its "" "IN;UNDER;MODULE;USERS_DEFINE" "SOURCES;HEADERS;DEFINE")
    list(TRANSFORM its_SOURCES PREPEND ${SOURCES}/${its_IN}/)
    list(TRANSFORM its_HEADERS PREPEND ${SOURCES}/${its_IN}/)
    file(GLOB sources ${its_SOURCES})
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} PRIVATE ${SOURCES}/${its_IN} ${SOURCES}/${its_IN}/include)
    target_compile_definitions(${name} PRIVATE ${its_DEFINE} ${its_USERS_DEFINE})
    set_target_properties(${name} PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_INSTALL_PREFIX}/lib)
    file(COPY ${its_HEADERS} DESTINATION ${CMAKE_INSTALL_PREFIX}/include/${its_UNDER})
    if(its_MODULE)
        list(TRANSFORM its_USERS_DEFINE PREPEND -D)
        file(WRITE ${CMAKE_INSTALL_PREFIX}/lib/pkgconfig/${its_MODULE}.pc
             "Name: ${name}\nDescription: ${name}\nVersion: 0\n"
             "Libs: -L\${pcfiledir}/.. -l${name}\n"
             "Cflags: -I\${pcfiledir}/../../include ${its_USERS_DEFINE}\n")
    endif()
endfunction()

plain_library(deflate IN libdeflate SOURCES lib/*.c lib/*/*.c HEADERS libdeflate.h MODULE libdeflate)
plain_library(http_parser IN http-parser SOURCES http_parser.c HEADERS http_parser.h)
plain_library(protobuf-c IN protobuf-c SOURCES protobuf-c/protobuf-c.c
              HEADERS protobuf-c/protobuf-c.h UNDER protobuf-c MODULE libprotobuf-c)
plain_library(xxhash IN xxhash SOURCES xxhash.c HEADERS xxhash.h MODULE libxxhash)
plain_library(yaml IN libyaml SOURCES src/*.c HEADERS include/yaml.h MODULE yaml-0.1
              DEFINE YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=2 YAML_VERSION_PATCH=5
                     YAML_VERSION_STRING="0.2.5" USERS_DEFINE YAML_DECLARE_STATIC)
# Without the macro, this zlib takes macOS for the Mac OS of old, which had no fdopen.
plain_library(z IN zlib SOURCES adler32.c *compr*.c crc32.c deflate.c inf*.c trees.c zutil.c
              HEADERS zlib.h zconf.h MODULE zlib DEFINE fdopen=fdopen)
plain_library(zstd IN libzstd SOURCES lib/common/*.c lib/decompress/*.c HEADERS lib/zstd.h
              lib/zstd_errors.h MODULE libzstd DEFINE ZSTD_DISABLE_ASM)
# The one file of GCC's C++ runtime that demangles, built as that runtime builds it.
plain_library(supc++ IN libiberty SOURCES libiberty/cp-demangle.c
              DEFINE IN_GLIBCPP_V3 HAVE_STDLIB_H HAVE_STRING_H HAVE_LIMITS_H)
if(CMAKE_SYSTEM_NAME STREQUAL Linux) # in place of musl's allocator
    plain_library(mimalloc IN mimalloc SOURCES src/static.c
                  DEFINE MI_MALLOC_OVERRIDE MI_SKIP_COLLECT_ON_EXIT)
    target_compile_options(mimalloc PRIVATE -fno-builtin-malloc -ftls-model=local-exec)
endif()

# configured_library(NAME [CMAKE_OPTION...]) uses the library's own CMake files.
function(configured_library name)
    ExternalProject_Add(${name} SOURCE_DIR ${SOURCES}/${name} USES_TERMINAL_BUILD ON
        CMAKE_ARGS --toolchain ${CMAKE_TOOLCHAIN_FILE} --no-warn-unused-cli -Wno-deprecated
                   -DCMAKE_POLICY_VERSION_MINIMUM=3.5 -DCMAKE_BUILD_TYPE=Release
                   -DCMAKE_INSTALL_PREFIX=${CMAKE_INSTALL_PREFIX} -DCMAKE_INSTALL_LIBDIR=lib
                   -DBUILD_SHARED_LIBS=OFF ${ARGN})
endfunction()

configured_library(jansson -DJANSSON_BUILD_DOCS=OFF -DJANSSON_EXAMPLES=OFF -DJANSSON_WITHOUT_TESTS=ON)
configured_library(pcre2 -DPCRE2_BUILD_PCRE2GREP=OFF -DPCRE2_BUILD_TESTS=OFF)
configured_library(libzip -DBUILD_DOC=OFF -DBUILD_EXAMPLES=OFF -DBUILD_REGRESS=OFF -DBUILD_TOOLS=OFF
                   -DENABLE_BZIP2=OFF -DENABLE_LZMA=OFF -DENABLE_COMMONCRYPTO=OFF -DENABLE_GNUTLS=OFF
                   -DENABLE_MBEDTLS=OFF -DENABLE_OPENSSL=OFF -DENABLE_WINDOWS_CRYPTO=OFF)
file(GLOB xdiff_sources ${SOURCES}/libgit2/src/libgit2/xdiff/*.c)
file(REMOVE ${xdiff_sources})
file(COPY no_xdiff.c DESTINATION ${SOURCES}/libgit2/src/libgit2/xdiff)
# The git program does every fetch and push, so libgit2 gets no TLS, SSH or authentication.
configured_library(libgit2 -DBUILD_CLI=OFF -DBUILD_TESTS=OFF -DUSE_HTTPS=OFF -DUSE_SSH=OFF
                   -DUSE_WINHTTP=OFF -DUSE_NTLMCLIENT=OFF -DUSE_ICONV=OFF -DUSE_HTTP_PARSER=system
                   -DREGEX_BACKEND=pcre2)
add_dependencies(libzip z)
add_dependencies(libgit2 z http_parser pcre2)
