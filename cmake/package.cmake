# What `cmake --install` and CPack install. There are two components: `program`, which is all that
# a plain install and the .deb hold, and `bundle`, which the relocatable archive adds to it.
include(CMakePackageConfigHelpers)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
set(package_sources ${CMAKE_CURRENT_LIST_DIR}/package)
set(staged ${PROJECT_BINARY_DIR}/package)
set(rules_folder ${CMAKE_INSTALL_DATADIR}/hotset/rules)
set(bundled_folder lib/hotset)

# The program. Its search path is an RPATH, since a RUNPATH would not reach its libraries' libraries.
file(RELATIVE_PATH to_bundled ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_PREFIX}/${bundled_folder})
set_target_properties(hotset PROPERTIES INSTALL_RPATH $ORIGIN/${to_bundled}
                      INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
target_link_options(hotset PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--disable-new-dtags>)
install(TARGETS hotset)

# The drop-ins stay off PATH, where they would shadow the originals.
file(RELATIVE_PATH to_program ${CMAKE_INSTALL_FULL_LIBEXECDIR}/hotset
     ${CMAKE_INSTALL_FULL_BINDIR}/hotset)
file(MAKE_DIRECTORY ${staged})
foreach(drop_in aprofutil profgen profman)
    file(CREATE_LINK ${to_program} ${staged}/${drop_in} SYMBOLIC)
    install(FILES ${staged}/${drop_in} DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/hotset)
endforeach()

# The program writes its own manual page and completions, each time that it is linked.
if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
    add_custom_command(TARGET hotset POST_BUILD
                       COMMAND hotset manpage > hotset.1
                       COMMAND hotset completion bash > hotset.bash
                       COMMAND hotset completion zsh > _hotset
                       COMMAND hotset completion fish > hotset.fish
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

file(CONFIGURE OUTPUT ${staged}/Version.props CONTENT
     "<Project><PropertyGroup><Version>${PROJECT_VERSION}</Version></PropertyGroup></Project>\n")
install(FILES ${staged}/Version.props DESTINATION ${rules_folder}/msbuild)

set(config_folder ${CMAKE_INSTALL_DATADIR}/cmake/Hotset)
configure_package_config_file(${package_sources}/HotsetConfig.cmake.in ${staged}/HotsetConfig.cmake
                              INSTALL_DESTINATION ${config_folder}
                              PATH_VARS CMAKE_INSTALL_BINDIR rules_folder
                              NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file(${staged}/HotsetConfigVersion.cmake
                                 COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES ${staged}/HotsetConfig.cmake ${staged}/HotsetConfigVersion.cmake
        DESTINATION ${config_folder})

# Other people's code: what is linked in statically, and the shared libraries of the archive.
install(CODE "set(program [[$<TARGET_FILE:hotset>]])
              set(linked [[$<TARGET_PROPERTY:hotset_library,LINK_LIBRARIES>]])
              set(lazy_libraries [[${lazy_libraries}]])
              set(bundled_folder [[${bundled_folder}]])
              set(notices_folder [[${CMAKE_INSTALL_DOCDIR}/third-party]])
              set(CMAKE_OBJDUMP [[${CMAKE_OBJDUMP}]])
              include([[${package_sources}/libraries.cmake]])" ALL_COMPONENTS)
install(CODE "install_static_notices()")
install(CODE "install_shared_libraries()" COMPONENT bundle EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PROJECT_CONFIG_FILE ${package_sources}/generator.cmake)
set(CPACK_PACKAGE_VENDOR hotset)
set(CPACK_PACKAGE_CONTACT hotset CACHE STRING "The .deb's Maintainer: whoever publishes it")
set(CPACK_PACKAGE_DESCRIPTION
    "hotset merges fresh ART, Mono, simpleperf and Dartino profiles into a
reference, decides whether to compile again, and writes the reference profile
and the AOT method list, keyed to the git revision.")
string(TOLOWER hotset-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}
       CPACK_PACKAGE_FILE_NAME)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_HOTSET_LAZY_LIBRARIES ${lazy_libraries})
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS git)
include(CPack)
