/* The names that ART gives its slices in a trace of the system. */
#ifndef HS_FORMATS_TRACE_SLICES_H
#define HS_FORMATS_TRACE_SLICES_H

#include "base/buffer.h"

typedef enum hs_slice_kind {
    HS_SLICE_OTHER,
    HS_SLICE_METHOD,          /* the JIT compiles it */
    HS_SLICE_NAMELESS_METHOD, /* all that older releases say of that */
    HS_SLICE_CLASS,           /* it is defined or verified */
    HS_SLICE_APP_START,
} hs_slice_kind;

/* Goes by how it starts and ends. */
hs_slice_kind hs_slice_kind_of(hs_text slice);

/* The method or class of a slice, as in a rule. It is empty if it is not valid, as when the system
 * has cut the slice's name short, and lasts until `scratch` is used again. */
hs_text hs_slice_name_code(hs_buffer *scratch, hs_text slice);
/* The APK or JAR that the slice's method is from. Empty if it does not say. */
hs_text hs_slice_find_file(hs_text slice);

#endif
