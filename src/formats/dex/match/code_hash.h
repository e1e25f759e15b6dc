/* Hashes a method's instructions so that renames and register numbers do not change the result. */
#ifndef HS_FORMATS_DEX_MATCH_CODE_HASH_H
#define HS_FORMATS_DEX_MATCH_CODE_HASH_H

#include "formats/dex/match/mentions.h"

enum { HS_SKETCH_BYTES = 3 };

typedef struct hs_code_hash {
    uint32_t instruction_count;      /* moves are not counted */
    uint16_t body;                   /* equal for equal instructions */
    uint8_t sketch[HS_SKETCH_BYTES]; /* a MinHash of the pairs of consecutive instructions */
} hs_code_hash;

/* Also adds the code's mentions to the list. `keys` are those of `dex`, and `class_key` is
 * the key of the method's class. */
hs_code_hash hs_code_hash_of(hs_mention_list *mentions, const hs_dex *dex, const hs_mentions *keys,
                             uint32_t class_key, uint32_t method);

#endif
