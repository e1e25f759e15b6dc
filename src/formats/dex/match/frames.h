/* The source methods that a mapping speaks of at all. One that the shrinker has inlined everywhere
 * is only a frame there, and that is the one sign that the source still has it. */
#ifndef HS_FORMATS_DEX_MATCH_FRAMES_H
#define HS_FORMATS_DEX_MATCH_FRAMES_H

#include "base/names.h"
#include "formats/dex/descriptor.h"

typedef struct hs_frames {
    hs_names spellings; /* as `a.B.f(int)` */
    hs_buffer scratch;
} hs_frames;

/* `mapping` is the text of one that has been read without error. */
hs_frames hs_frames_read(hs_arena *arena, hs_bytes mapping);
bool hs_frames_have(hs_frames *frames, const hs_method_name *method);

#endif
