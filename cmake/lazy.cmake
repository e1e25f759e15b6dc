# libgit2 and libzip bring 15 more shared libraries, for TLS, Kerberos and SSH, and loading them
# takes longer than a small job. So each is loaded at its first call (src/base/library.h).
# The program does not name them as its dependencies, so `lazy_libraries` does, for the packages.

# load_lazily(NAME) writes <lazy/NAME.h>: <NAME.h>, and a macro for each function of libNAME. A
# library that is static, or not ELF, gets no macros and is linked as usual.
function(load_lazily name)
    list(GET lib${name}_LINK_LIBRARIES 0 library) # the one that pkg-config named
    file(REAL_PATH ${library} library)
    execute_process(COMMAND ${CMAKE_OBJDUMP} -p -T ${library} OUTPUT_VARIABLE facts ERROR_QUIET)
    set(header "#include <${name}.h>\n\n#include \"base/library.h\"\n\n")
    if(facts MATCHES "SONAME +([^\n]+)")
        set(soname ${CMAKE_MATCH_1})
        string(REGEX MATCHALL "DF \\.text[^\n]+" functions "${facts}")
        list(TRANSFORM functions REPLACE "^.* ([^ ]+)$"
             "#ifndef \\1\n#define \\1 HS_LIBRARY_FUNCTION(\"${soname}\", \\1)\n#endif\n")
        string(APPEND header ${functions})
        cmake_path(REPLACE_FILENAME library ${soname})
        set(lazy_libraries ${lazy_libraries} ${library} PARENT_SCOPE)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${library})
        target_link_options(hotset PRIVATE LINKER:--as-needed)
    endif()
    file(CONFIGURE OUTPUT generated/lazy/${name}.h CONTENT "${header}")
endfunction()

load_lazily(git2)
if(lazy_libraries) # see src/cli/no_certificates.c
    target_link_options(hotset PRIVATE LINKER:--export-dynamic-symbol=mbedtls_x509_crt_parse_file)
endif()
load_lazily(zip)
target_include_directories(hotset_library SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(hotset_library PUBLIC ${CMAKE_DL_LIBS})
