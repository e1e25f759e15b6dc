/* A set of small integers, which grows as needed. All zeroes is the empty set. */
#ifndef HS_BASE_BITS_H
#define HS_BASE_BITS_H

#include "base/text.h"

typedef struct hs_bits {
    uint64_t *words;
    size_t word_count;
} hs_bits;

#define HS_BITS_END UINT32_MAX

/* Makes room for the members below `limit`. */
void hs_bits_reserve(hs_bits *bits, hs_arena *arena, size_t limit);

static inline void hs_bits_add(hs_bits *bits, hs_arena *arena, uint32_t member)
{
    if (member / 64 >= bits->word_count)
        hs_bits_reserve(bits, arena, (size_t)member + 1);
    bits->words[member / 64] |= (uint64_t)1 << member % 64;
}

static inline bool hs_bits_has(const hs_bits *bits, uint32_t member)
{
    return member / 64 < bits->word_count && (bits->words[member / 64] >> member % 64 & 1);
}

/* The least member that is `from` or more, or HS_BITS_END. */
static inline uint32_t hs_bits_next(const hs_bits *bits, uint32_t from)
{
    uint64_t wanted = UINT64_MAX << from % 64;
    for (size_t i = from / 64; i < bits->word_count; i++, wanted = UINT64_MAX)
        if (bits->words[i] & wanted)
            return (uint32_t)(i * 64 + (size_t)__builtin_ctzll(bits->words[i] & wanted));
    return HS_BITS_END;
}

size_t hs_bits_count(const hs_bits *bits);
void hs_bits_unite(hs_bits *into, hs_arena *arena, const hs_bits *from);
/* Adds `i` for each set bit `start + i` of `bitmap`, for i below `width`. Low bits come first. */
void hs_bits_add_bitmap(hs_bits *into, hs_arena *arena, hs_bytes bitmap, uint64_t start,
                        uint32_t width);
/* The reverse: sets those bits of `bitmap`, which has room for them, and leaves the others. */
void hs_bits_write_bitmap(uint8_t *bitmap, uint64_t start, uint32_t width, const hs_bits *bits);

static inline bool hs_bits_any(const hs_bits *bits)
{
    return hs_bits_next(bits, 0) != HS_BITS_END;
}

/* Declares `member` and runs through the set in ascending order. */
#define HS_EACH_BIT(member, bits)                                                                  \
    for (uint32_t member = hs_bits_next(bits, 0); (member) != HS_BITS_END;                         \
         (member) = hs_bits_next(bits, (member) + 1))

#endif
