# Runs at install time: copies the libraries that hotset carries, and their licence notices.
# The notices are those of the Debian packages that the libraries came from.
cmake_policy(VERSION 3.22)
cmake_path(APPEND CMAKE_INSTALL_PREFIX "${notices_folder}" OUTPUT_VARIABLE notices)

# Installs the library's copyright file as NAME_VERSION.txt, after its source package, with the
# licence texts that it refers to. `severity` is that of the message if there is none.
function(install_notice library severity)
    file(REAL_PATH "${library}" real)
    # dpkg may know /usr/lib/X as /lib/X.
    string(REGEX REPLACE "^/usr/" "/" short "${real}")
    execute_process(COMMAND dpkg-query --search "${real}" "${short}" OUTPUT_VARIABLE owner ERROR_QUIET)
    string(REGEX MATCH "^(([^:, ]+)(:[^:, ]+)?): " owner "${owner}")
    set(package "${CMAKE_MATCH_1}")
    set(copyright "/usr/share/doc/${CMAKE_MATCH_2}/copyright")
    if(NOT owner OR NOT EXISTS "${copyright}")
        message(${severity} "No Debian package has a licence notice for ${real}, "
                            "so this copy of hotset is not fit to pass on.")
        return()
    endif()
    execute_process(COMMAND dpkg-query --show "--showformat=\${source:Package}_\${source:Version}"
                            "${package}" OUTPUT_VARIABLE source COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX REPLACE "_[0-9]+:" "_" source "${source}") # the epoch, as in Debian's file names
    install_copy("${copyright}" "${notices}" "${source}.txt")

    file(READ "${copyright}" text)
    string(REGEX MATCHALL "/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]" licences "${text}")
    list(REMOVE_DUPLICATES licences)
    foreach(licence IN LISTS licences)
        cmake_path(GET licence FILENAME name)
        if(EXISTS "${licence}")
            install_copy("${licence}" "${notices}/common-licenses" "${name}")
        endif()
    endforeach()
    set(CMAKE_INSTALL_MANIFEST_FILES "${CMAKE_INSTALL_MANIFEST_FILES}" PARENT_SCOPE)
endfunction()

# The file itself and never a link, which a NuGet package cannot hold.
macro(install_copy path folder name)
    file(REAL_PATH "${path}" original)
    file(INSTALL "${original}" DESTINATION "${folder}" TYPE FILE RENAME "${name}")
endmacro()

macro(install_static_notices)
    list(FILTER linked INCLUDE REGEX "\\.a$")
    foreach(library IN LISTS linked)
        install_notice("${library}" WARNING)
    endforeach()
endmacro()

macro(install_shared_libraries)
    # The C library must be the system's own, to match its loader.
    file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${program}" MODULES ${lazy_libraries}
         RESOLVED_DEPENDENCIES_VAR libraries
         PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|dl|m|pthread|resolv|rt)\\.so")
    foreach(library IN LISTS libraries lazy_libraries)
        cmake_path(GET library FILENAME soname)
        install_copy("${library}" "${CMAKE_INSTALL_PREFIX}/${bundled_folder}" "${soname}")
        install_notice("${library}" FATAL_ERROR)
    endforeach()
endmacro()
