# What tests/faults preloads into the program. It runs before a sanitizer has started, so has none.
if(BUILD_TESTING)
    add_library(fault_shim MODULE tests/faults/shim.c)
    target_compile_definitions(fault_shim PRIVATE _GNU_SOURCE)
    target_compile_options(fault_shim PRIVATE -fno-sanitize=all -U_FORTIFY_SOURCE)
    target_link_options(fault_shim PRIVATE -fno-sanitize=all)
    target_link_libraries(fault_shim PRIVATE ${CMAKE_DL_LIBS})
endif()
