/* Punycode (RFC 3492), in which Rust's symbols spell names that are not ASCII. */
#ifndef HS_FORMATS_PERF_PUNYCODE_H
#define HS_FORMATS_PERF_PUNYCODE_H

#include "base/buffer.h"

/* Appends the name as UTF-8. `ascii` and `deltas` are the two sides of the delimiter. False, with
 * nothing appended, if the name is malformed or too long. */
bool hs_punycode_decode(hs_buffer *out, hs_text ascii, hs_text deltas);

#endif
