/* The source methods that a mapping names anywhere. A method that the shrinker has inlined into all
 * its callers appears only as an inline frame, which is the only sign that the source still has
 * it. */
#ifndef HS_FORMATS_DEX_MATCH_FRAMES_H
#define HS_FORMATS_DEX_MATCH_FRAMES_H

#include "base/names.h"
#include "formats/dex/descriptor.h"

typedef struct hs_frames {
    hs_names spellings; /* such as `a.B.f(int)` */
    hs_buffer scratch;
} hs_frames;

/* `mapping` is the text of a mapping that has already been parsed without error. */
hs_frames hs_frames_read(hs_arena *arena, hs_bytes mapping);
bool hs_frames_have(hs_frames *frames, const hs_method_name *method);

#endif
