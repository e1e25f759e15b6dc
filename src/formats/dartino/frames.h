/* Putting names into the stack traces of a VM that runs a snapshot, a line at a time. */
#ifndef HS_FORMATS_DARTINO_FRAMES_H
#define HS_FORMATS_DARTINO_FRAMES_H

#include "formats/dartino/heap.h"

typedef struct hs_dartino_decoder {
    hs_dartino_info info; /* with short names */
    bool is_later;        /* a later VM, which prints its model and bytecode positions */
    hs_dartino_model model;
    hs_dartino_heap heaps[HS_DARTINO_MODEL_COUNT];
    hs_buffer scratch;
} hs_dartino_decoder;

hs_dartino_decoder hs_dartino_decoder_of(hs_arena *arena, const hs_dartino_info *info,
                                         hs_dartino_model model);
/* Appends the line, decoded or else unchanged, and a line feed. */
void hs_dartino_decode_line(hs_buffer *out, hs_dartino_decoder *decoder, hs_text line);

#endif
