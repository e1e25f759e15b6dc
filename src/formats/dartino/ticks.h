/* The file of the VM's tick sampler: where the interpreter was, 100 times a second of CPU time. */
#ifndef HS_FORMATS_DARTINO_TICKS_H
#define HS_FORMATS_DARTINO_TICKS_H

#include "formats/dartino/info.h"

/* The ticks at one bytecode of one snapshot. */
typedef struct hs_dartino_site {
    uint32_t hashtag;
    uint32_t offset; /* in the snapshot's heap */
    uint64_t ticks;
} hs_dartino_site;

typedef struct hs_dartino_ticks {
    hs_dartino_model model;
    HS_LIST(hs_dartino_site) sites;
    uint64_t total;     /* those of the sites and of the runtime */
    uint64_t runtime;   /* outside any bytecode */
    uint64_t discarded; /* lost to a full queue */
} hs_dartino_ticks;

bool hs_dartino_ticks_recognise(hs_bytes bytes);
/* Warns about lines that it skips, and about a file that the VM did not finish. */
bool hs_dartino_ticks_read(hs_dartino_ticks *out, hs_arena *arena, const hs_file *file,
                           hs_error *error);

#endif
