/* A compiler numbers some names anew in each build: `Main$1`, `Main$$ExternalSyntheticLambda0`,
 * `lambda$run$2`, `access$100`. Such a name says little about which code it stands for. Its stem is
 * the name without the numbers. */
#ifndef HS_FORMATS_DEX_MATCH_STEM_H
#define HS_FORMATS_DEX_MATCH_STEM_H

#include "base/text.h"

typedef struct hs_stem {
    uint32_t key; /* the hash of the stem */
    bool is_numbered;
} hs_stem;

/* Takes a method's bare name, or a class's with or without its package. */
hs_stem hs_stem_of(hs_text name);

#endif
