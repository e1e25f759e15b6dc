/* Rust's v0 symbols, as "v0 Symbol Format" in the rustc book defines them. */
#ifndef HS_FORMATS_PERF_DEMANGLE_RUST_H
#define HS_FORMATS_PERF_DEMANGLE_RUST_H

#include "base/buffer.h"

/* Appends the demangled form of a name that starts with `_R`, without the hashes of crates. After a
 * failure, a part may have been appended. */
bool hs_perf_demangle_rust(hs_buffer *out, hs_text name);

#endif
