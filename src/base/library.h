/* Shared libraries that are loaded at their first call. cmake/lazy.cmake writes a header for each,
 * which sends its functions through HS_LIBRARY_FUNCTION. */
#ifndef HS_BASE_LIBRARY_H
#define HS_BASE_LIBRARY_H

typedef void (*hs_library_function)(void);

/* Ends the process with HS_IO if the library or the function is missing, as the system's loader
 * would have done at the start. The library stays loaded. */
hs_library_function hs_library_find(const char *soname, const char *name);

/* Stands for `function`, with its type. Each place of use looks it up once, on any thread. */
#define HS_LIBRARY_FUNCTION(soname, function)                                                      \
    __extension__({                                                                                \
        static hs_library_function _Atomic found_here;                                             \
        if (!found_here)                                                                           \
            found_here = hs_library_find(soname, #function);                                       \
        (__typeof__(&(function)))found_here;                                                       \
    })

#endif
