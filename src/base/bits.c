#include "base/bits.h"

void hs_bits_reserve(hs_bits *bits, hs_arena *arena, size_t limit)
{
    size_t had = bits->word_count, needed = (limit + 63) / 64;
    if (needed <= had)
        return;
    bits->words = hs_arena_grow(arena, bits->words, &bits->word_count, needed, sizeof(uint64_t));
    memset(bits->words + had, 0, (bits->word_count - had) * sizeof(uint64_t));
}

size_t hs_bits_count(const hs_bits *bits)
{
    size_t count = 0;
    for (size_t i = 0; i < bits->word_count; i++)
        count += (size_t)__builtin_popcountll(bits->words[i]);
    return count;
}

void hs_bits_unite(hs_bits *into, hs_arena *arena, const hs_bits *from)
{
    hs_bits_reserve(into, arena, from->word_count * 64);
    for (size_t i = 0; i < from->word_count; i++)
        into->words[i] |= from->words[i];
}

/* The 64 bits from bit `start` on; zeroes past the end. */
static uint64_t word_at(hs_bytes bitmap, uint64_t start)
{
    uint64_t pair[2] = {0};
    hs_bytes rest = hs_text_from(bitmap, (size_t)(start / 8));
    if (rest.size >= sizeof pair)
        memcpy(pair, rest.data, sizeof pair);
    else if (rest.size)
        memcpy(pair, rest.data, rest.size);
    unsigned shift = start % 8;
    return shift ? pair[0] >> shift | pair[1] << (64 - shift) : pair[0];
}

void hs_bits_add_bitmap(hs_bits *into, hs_arena *arena, hs_bytes bitmap, uint64_t start,
                        uint32_t width)
{
    hs_bits_reserve(into, arena, width);
    for (uint64_t done = 0; done < width; done += 64) {
        uint64_t word = word_at(bitmap, start + done);
        if (width - done < 64)
            word &= ((uint64_t)1 << (width - done)) - 1;
        into->words[done / 64] |= word;
    }
}

void hs_bits_write_bitmap(uint8_t *bitmap, uint64_t start, uint32_t width, const hs_bits *bits)
{
    const uint8_t *bytes = (const uint8_t *)bits->words;
    size_t end = HS_MIN(width, bits->word_count * 64);
    for (size_t done = 0; done < end; done += 8) {
        unsigned shifted = (bytes[done / 8] & ((1U << HS_MIN(end - done, 8)) - 1)) << start % 8;
        bitmap[(start + done) / 8] |= (uint8_t)shifted;
        if (start % 8 + (end - done) > 8)
            bitmap[(start + done) / 8 + 1] |= (uint8_t)(shifted >> 8);
    }
}
