# Debian's zsh looks in site-functions under /usr/local, but in vendor-completions under /usr.
set(zsh_folder site-functions)
if(CMAKE_INSTALL_PREFIX MATCHES "/usr/?$" AND EXISTS /etc/debian_version)
    set(zsh_folder vendor-completions)
endif()
cmake_path(APPEND CMAKE_INSTALL_PREFIX "${data_folder}" zsh ${zsh_folder} OUTPUT_VARIABLE zsh_folder)
file(INSTALL "${zsh_completions}" DESTINATION "${zsh_folder}")
