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

typedef struct hs_code_hasher {
    uint32_t body, previous, count, least[HS_SKETCH_BYTES];
} hs_code_hasher;

static inline hs_code_hasher hs_code_hasher_start(void)
{
    hs_code_hasher hasher = {0};
    memset(hasher.least, 0xff, sizeof hasher.least);
    return hasher;
}

/* `step` stands for one instruction: its opcode, and the invariant key of its operand. */
static inline void hs_code_hasher_add(hs_code_hasher *hasher, uint32_t step)
{
    uint32_t pair = hs_key_join(hasher->previous, step);
    hasher->body = hasher->body * 31 + pair;
    for (size_t i = 0; i < HS_SKETCH_BYTES; i++, pair *= 0x9e3779b1)
        hasher->least[i] = HS_MIN(hasher->least[i], pair);
    hasher->previous = step;
    hasher->count++;
}

static inline hs_code_hash hs_code_hasher_finish(const hs_code_hasher *hasher)
{
    hs_code_hash hash = {hasher->count, (uint16_t)(hasher->body >> 16)};
    for (size_t i = 0; i < HS_SKETCH_BYTES; i++)
        hash.sketch[i] = (uint8_t)(hasher->least[i] >> 8);
    return hash;
}

/* Hashes a method of a dex file, and adds the code's mentions to the list. `keys` are those of
 * `dex`, and `class_key` is the key of the method's class. */
hs_code_hash hs_code_hash_of(hs_mention_list *mentions, const hs_dex *dex, const hs_mentions *keys,
                             uint32_t class_key, uint32_t method);

#endif
