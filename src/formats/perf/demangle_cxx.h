/* C++ symbols. cmake/perf.cmake builds demangle_cxx.c, or demangle_no_cxx.c where GCC's C++ runtime
 * is missing. */
#ifndef HS_FORMATS_PERF_DEMANGLE_CXX_H
#define HS_FORMATS_PERF_DEMANGLE_CXX_H

#include "base/buffer.h"

/* Appends the demangled form of a name that starts with `_Z`. A NUL must follow `name`. After a
 * failure, a part may have been appended. */
bool hs_perf_demangle_cxx(hs_buffer *out, hs_text name);

#endif
