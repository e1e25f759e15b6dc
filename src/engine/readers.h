/* Choosing the reader of a file. */
#ifndef HS_ENGINE_READERS_H
#define HS_ENGINE_READERS_H

#include "engine/runtime.h"

/* Never NULL: the fallback takes what no other reader knows, and its errors name a line. */
const hs_reader *hs_reader_of(hs_bytes bytes);

static inline bool hs_reader_is_fallback(const hs_reader *reader)
{
    return reader->recognition == HS_BY_DEFAULT;
}

/* Whether a file's name has the suffix of a sidecar. */
bool hs_reader_is_sidecar_name(const char *name);

/* For each of a folder's names, a noun if a tool left it beside the profiles, or else NULL. */
const char **hs_reader_find_byproducts(hs_arena *arena, const char *folder,
                                       const hs_strings *names);

#endif
