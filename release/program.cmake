# What a release build of hotset has beyond an ordinary one. docs/performance.md gives the reasons.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    find_library(MIMALLOC_LIBRARY mimalloc REQUIRED)
    link_libraries(${MIMALLOC_LIBRARY})
    add_compile_options(-flto)
    add_link_options(-flto)
endif()
