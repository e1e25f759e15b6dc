/* C++ and Rust symbols as people read them. */
#ifndef HS_FORMATS_PERF_DEMANGLE_H
#define HS_FORMATS_PERF_DEMANGLE_H

#include "base/buffer.h"

/* Appends the name as simpleperf prints it. A name that is not mangled is unchanged. A NUL must
 * follow `name`. */
void hs_perf_demangle(hs_buffer *out, hs_text name);

#endif
