/* The keys under which an outline knows the types, methods and fields of one dex file. */
#ifndef HS_FORMATS_DEX_MATCH_MENTIONS_H
#define HS_FORMATS_DEX_MATCH_MENTIONS_H

#include "formats/dex/match/outline.h"

typedef struct hs_mention {
    uint32_t key;
    uint32_t blind; /* says only as much as no rename in the app can change */
} hs_mention;

enum { HS_SIGNATURE_MENTIONS = 4 };

typedef struct hs_signature {
    uint32_t key;
    uint16_t parameters; /* blind, as is the result */
    uint8_t result;
    uint8_t mention_count;
    uint32_t mentions[HS_SIGNATURE_MENTIONS]; /* its first classes that are not the platform's */
} hs_signature;

/* Each by its index in the dex file. */
typedef struct hs_mentions {
    hs_mention *types, *methods;
    uint32_t *fields;
    hs_signature *protos; /* those of methods */
} hs_mentions;

hs_mentions hs_mentions_of(hs_arena *arena, const hs_symbols *symbols, uint32_t dex_index);
hs_signature hs_signature_of(const hs_method_name *method);

static inline uint32_t hs_method_id(hs_text name, const hs_signature *signature)
{
    return hs_key_join(hs_key_of(name), signature->key);
}

/* What every class of the app is to a blind eye. */
enum { HS_BLIND_CLASS = 1 };

#endif
