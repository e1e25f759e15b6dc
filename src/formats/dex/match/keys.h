/* Hashes of 32 bits, and a map from them to numbers. */
#ifndef HS_FORMATS_DEX_MATCH_KEYS_H
#define HS_FORMATS_DEX_MATCH_KEYS_H

#include "base/hash.h"
#include "base/names.h"

static inline uint32_t hs_key_of(hs_text text)
{
    return (uint32_t)hs_hash(text, 0);
}

/* The key of `a` followed by `b`. */
static inline uint32_t hs_key_join(uint32_t a, uint32_t b)
{
    uint64_t mixed = ((uint64_t)a << 32 | b) * 0x9e3779b97f4a7c15U + 1;
    return (uint32_t)((mixed ^ mixed >> 32) * 0xd6e8feb86659fd93U >> 32);
}

/* The value for a key that stands for more than one thing. */
#define HS_SEVERAL (HS_NONE - 1)

typedef struct hs_keys {
    struct hs_keys_slot {
        uint32_t key, value;
    } * slots;
    size_t mask;
} hs_keys;

/* The map never grows, so at most `most` keys may be given a value. */
static inline hs_keys hs_keys_new(hs_arena *arena, size_t most)
{
    size_t count = 16;
    while (count < most + most / 2)
        count *= 2;
    return (hs_keys){(struct hs_keys_slot *)hs_names_none(arena, count * 2), count - 1};
}

static inline void hs_keys_clear(const hs_keys *keys)
{
    memset(keys->slots, 0xff, (keys->mask + 1) * sizeof *keys->slots);
}

/* Returns a pointer to the key's value, which is HS_NONE until the caller sets it. */
static inline uint32_t *hs_keys_at(const hs_keys *keys, uint32_t key)
{
    for (size_t at = key;; at++) {
        struct hs_keys_slot *slot = &keys->slots[at & keys->mask];
        if (slot->value == HS_NONE)
            slot->key = key;
        if (slot->key == key)
            return &slot->value;
    }
}

#endif
