/* C++ and Rust symbols as people read them. */
#ifndef HS_FORMATS_PERF_DEMANGLE_H
#define HS_FORMATS_PERF_DEMANGLE_H

#include "base/buffer.h"

/* Appends the name as simpleperf prints it; one that is not mangled, as it is. A NUL must follow
 * `name`. */
void hs_perf_demangle(hs_buffer *out, hs_text name);

#endif
