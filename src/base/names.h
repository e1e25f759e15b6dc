/* Interning: each distinct text gets the next number, from 0. With a list beside it, a map. */
#ifndef HS_BASE_NAMES_H
#define HS_BASE_NAMES_H

#include "base/text.h"

#define HS_NONE UINT32_MAX

typedef struct hs_names {
    hs_arena *arena; /* the only field to set at first */
    hs_texts texts;  /* by number */
    struct hs_names_slot *slots;
    size_t slot_count;
} hs_names;

/* Starts with these strings, and borrows them. */
hs_names hs_names_of(hs_arena *arena, const hs_strings *strings);
/* Makes room for `count` texts in all, which saves the time and memory of growing by steps. */
void hs_names_reserve(hs_names *names, size_t count);
/* The text's number, or HS_NONE. */
uint32_t hs_names_find(const hs_names *names, hs_text text);
/* The text's number, which for a new one is the count before the call. Borrows `text`. */
uint32_t hs_names_add(hs_names *names, hs_text text);
/* The same, but keeps a copy of a new text. */
uint32_t hs_names_add_copy(hs_names *names, hs_text text);

/* `count` numbers, each HS_NONE. */
static inline uint32_t *hs_names_none(hs_arena *arena, size_t count)
{
    return memset(HS_NEW(arena, uint32_t, count), 0xff, count * sizeof(uint32_t));
}

#endif
