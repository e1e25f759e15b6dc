# CPack reads this once for each kind of package.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
    list(GET CPACK_INSTALL_CMAKE_PROJECTS 0 build_folder)
    list(APPEND CPACK_INSTALL_CMAKE_PROJECTS "${build_folder}" hotset bundle /)
else()
    # dpkg-shlibdeps cannot see the libraries that are loaded at their first call.
    foreach(library IN LISTS CPACK_HOTSET_LAZY_LIBRARIES)
        execute_process(COMMAND dpkg-query --search ${library} OUTPUT_VARIABLE owner
                        COMMAND_ERROR_IS_FATAL ANY)
        string(REGEX MATCH "^[^:]+" package "${owner}")
        execute_process(COMMAND dpkg-query --show "--showformat=\${source:Upstream-Version}"
                                ${package} OUTPUT_VARIABLE version COMMAND_ERROR_IS_FATAL ANY)
        list(APPEND lazy_packages "${package} (>= ${version})")
    endforeach()
    list(JOIN lazy_packages ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
endif()
