# What `cmake --install` and CPack install. There are two components: `program`, which is all that
# a plain install and the .deb hold, and `bundle`, which scripts/release adds to it.
include(CMakePackageConfigHelpers)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
set(package_sources ${CMAKE_CURRENT_LIST_DIR}/package)
set(staged ${PROJECT_BINARY_DIR}/package)
set(rules_folder ${CMAKE_INSTALL_DATADIR}/hotset/rules)
file(MAKE_DIRECTORY ${staged})

# So that it finds libraries outside the system's folders, such as conda's.
set_target_properties(hotset PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS hotset)

# The drop-ins stay off PATH, where they would shadow the originals.
file(RELATIVE_PATH to_program ${CMAKE_INSTALL_FULL_LIBEXECDIR}/hotset
     ${CMAKE_INSTALL_FULL_BINDIR}/hotset)
foreach(drop_in aprofutil profgen profman)
    if(WIN32) # where a link takes a privilege
        install(PROGRAMS $<TARGET_FILE:hotset> RENAME ${drop_in}.exe
                DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/hotset)
    else()
        file(CREATE_LINK ${to_program} ${staged}/${drop_in} SYMBOLIC)
        install(FILES ${staged}/${drop_in} DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/hotset)
    endif()
endforeach()

# The program writes its own manual page and completions, each time that it is linked.
set(HOTSET_HOST_PROGRAM "" CACHE FILEPATH "In a cross build, a hotset of this version that runs here")
set(writer ${HOTSET_HOST_PROGRAM})
if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
    set(writer hotset)
endif()
if(writer AND NOT WIN32)
    add_custom_command(TARGET hotset POST_BUILD
                       COMMAND ${writer} manpage > hotset.1
                       COMMAND ${writer} completion bash > hotset.bash
                       COMMAND ${writer} completion zsh > _hotset
                       COMMAND ${writer} completion fish > hotset.fish
                       WORKING_DIRECTORY ${staged} VERBATIM)
    install(FILES ${staged}/hotset.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    install(FILES ${staged}/hotset.bash RENAME hotset
            DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
    install(FILES ${staged}/hotset.fish
            DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
    install(CODE "set(zsh_completions [[${staged}/_hotset]])
                  set(data_folder [[${CMAKE_INSTALL_DATADIR}]])")
    install(SCRIPT ${package_sources}/zsh.cmake)
endif()

install(FILES README.md TYPE DOC OPTIONAL)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY schemas DESTINATION ${CMAKE_INSTALL_DATADIR}/hotset)

# Soong reads every Android.bp in its tree, so only the archive's root has a file of that name.
install(DIRECTORY rules/ DESTINATION ${rules_folder} USE_SOURCE_PERMISSIONS
        PATTERN Android.bp EXCLUDE REGEX "/msbuild/(bin|obj)$" EXCLUDE PATTERN __pycache__ EXCLUDE)
install(DIRECTORY gradle-glue DESTINATION ${CMAKE_INSTALL_DATADIR}/hotset
        REGEX "/gradle-glue/(build|\\.gradle)$" EXCLUDE)
install(FILES rules/soong/Android.bp DESTINATION ${rules_folder}/soong RENAME hotset.bp)
install(FILES rules/soong/Android.bp DESTINATION . COMPONENT bundle EXCLUDE_FROM_ALL)

# The name that scripts/release has for this platform, or nothing.
string(TOLOWER ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} hotset_platform)
string(REPLACE darwin macos hotset_platform ${hotset_platform})
string(REPLACE amd64 x86_64 hotset_platform ${hotset_platform})
string(REGEX MATCH "^((linux|macos|windows)-x86_64|linux-aarch64|macos-arm64)$" hotset_platform
       ${hotset_platform})

set(config_folder ${CMAKE_INSTALL_DATADIR}/cmake/Hotset)
configure_package_config_file(${package_sources}/HotsetConfig.cmake.in ${staged}/HotsetConfig.cmake
                              INSTALL_DESTINATION ${config_folder}
                              PATH_VARS CMAKE_INSTALL_BINDIR rules_folder
                              NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
configure_file(${package_sources}/HotsetConfigVersion.cmake.in ${staged}/HotsetConfigVersion.cmake
               @ONLY)
install(FILES ${staged}/HotsetConfig.cmake ${staged}/HotsetConfigVersion.cmake
        DESTINATION ${config_folder})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_VENDOR hotset)
set(CPACK_PACKAGE_CONTACT hotset CACHE STRING "The .deb's Maintainer: whoever publishes it")
set(CPACK_PACKAGE_DESCRIPTION
    "hotset merges fresh ART, Mono, simpleperf and Dartino profiles into a
reference, decides whether to compile again, and writes the reference profile
and the AOT method list, keyed to the git revision.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS git)
include(CPack)
