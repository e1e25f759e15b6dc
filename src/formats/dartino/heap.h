/* The functions and classes of a snapshot as one memory model lays them out. */
#ifndef HS_FORMATS_DARTINO_HEAP_H
#define HS_FORMATS_DARTINO_HEAP_H

#include "base/buffer.h"
#include "formats/dartino/info.h"

typedef struct hs_dartino_object {
    uint32_t offset;
    hs_text function;   /* empty for a class, and for a function with no name */
    hs_text class_name; /* the class or the function's owner; empty if `function` is qualified */
} hs_dartino_object;

/* By rising offset. */
typedef HS_LIST(hs_dartino_object) hs_dartino_heap;

hs_dartino_heap hs_dartino_heap_of(hs_arena *arena, const hs_dartino_info *info,
                                   hs_dartino_model model);
/* The last object that starts at or before `offset`, or NULL. Program info has no sizes, so the
 * object may end before `offset`. */
const hs_dartino_object *hs_dartino_heap_around(const hs_dartino_heap *heap, uint64_t offset);
/* The object that starts at `offset`, or NULL. */
const hs_dartino_object *hs_dartino_heap_at(const hs_dartino_heap *heap, uint64_t offset);

/* A function's name as lists hold it. It lives in `scratch`, which is emptied first. */
hs_text hs_dartino_function_name(hs_buffer *scratch, const hs_dartino_object *function);

/* Converts info from the later form to the first. Names lose their libraries and kinds. */
hs_dartino_info hs_dartino_info_shorten(hs_arena *arena, const hs_dartino_info *later);

#endif
