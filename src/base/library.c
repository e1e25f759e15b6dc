#include "base/library.h"

#include <dlfcn.h>
#include <stdlib.h>

#include "base/error.h"

hs_library_function hs_library_find(const char *soname, const char *name)
{
    void *library = dlopen(soname, RTLD_LAZY);
    void *function = library ? dlsym(library, name) : NULL;
    if (!function) {
        hs_error error;
        hs_error_set(&error, HS_IO, "cannot load %s: %s", soname, dlerror());
        hs_error_set_hint(&error, "install that library, or use hotset's archive, which has it");
        hs_error_print(&error);
        _Exit(HS_IO);
    }
    return __extension__(hs_library_function) function;
}
