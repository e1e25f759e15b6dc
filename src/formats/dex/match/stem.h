/* A compiler numbers some names anew in each build: `Main$1`, `Main$$ExternalSyntheticLambda0`,
 * `lambda$run$2`, `access$100`. Such a name says little about which code it stands for. Its stem is
 * the name without the numbers. */
#ifndef HS_FORMATS_DEX_MATCH_STEM_H
#define HS_FORMATS_DEX_MATCH_STEM_H

#include "base/buffer.h"

typedef struct hs_stem {
    uint32_t key; /* the hash of the stem */
    bool is_numbered;
} hs_stem;

/* Takes a method's bare name, or a class's with or without its package. */
hs_stem hs_stem_of(hs_text name);
/* Appends the stem itself. True if the name had any number. */
bool hs_stem_write(hs_buffer *out, hs_text name);

#endif
