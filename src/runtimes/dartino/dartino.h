/* Dartino as a runtime: program info is the app, and ticks and lists are its profiles. */
#ifndef HS_RUNTIMES_DARTINO_DARTINO_H
#define HS_RUNTIMES_DARTINO_DARTINO_H

#include "engine/runtime.h"
#include "formats/dartino/info.h"

extern const hs_runtime hs_dartino_runtime;
extern const hs_reader hs_ticks_reader, hs_dartino_text_reader;

/* A build's state. One VM can run several snapshots. By rising hashtag. */
typedef HS_LIST(hs_dartino_info) hs_dartino_snapshots;

static inline const char *hs_dartino_spell_hashtag(hs_arena *arena, uint32_t hashtag)
{
    return hs_format(arena, "0x%x", (unsigned)hashtag);
}

#endif
