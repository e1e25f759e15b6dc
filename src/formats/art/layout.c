#include "formats/art/layout.h"

#include "base/compress.h"

size_t hs_art_read_cache_head(hs_art_cache *out, hs_cursor *in, uint32_t method)
{
    *out = (hs_art_cache){.method = (uint16_t)method, .pc = hs_cursor_u16(in)};
    uint8_t count = hs_cursor_u8(in);
    if (count == HS_ART_MISSING_TYPES_MARK)
        out->state = HS_CACHE_MISSING_TYPES;
    else if (count == HS_ART_MEGAMORPHIC_MARK)
        out->state = HS_CACHE_MEGAMORPHIC;
    else if (hs_cursor_require(in, count <= HS_MAX_RECEIVERS, "an inline cache is too large"))
        return count;
    return 0;
}

static uint64_t bitmap_bytes(const hs_art_dex *dex, unsigned flags)
{
    return ((uint64_t)__builtin_popcount(flags >> 1) * dex->method_count + 7) / 8;
}

void hs_art_read_bitmap(hs_art_dex *dex, hs_arena *arena, hs_cursor *in, unsigned flags)
{
    hs_bytes bitmap = hs_cursor_text(in, bitmap_bytes(dex, flags));
    uint64_t start = 0;
    for (unsigned row = 1; row < HS_ART_ROWS && !in->failure; row++) {
        if (flags >> row & 1) {
            hs_bits_add_bitmap(&dex->methods[row], arena, bitmap, start, dex->method_count);
            start += dex->method_count;
        }
    }
}

bool hs_art_inflate(hs_bytes *out, hs_arena *arena, hs_bytes packed, uint32_t size, hs_error *error)
{
    return hs_inflate(out, arena, packed, size, HS_ZLIB) ||
           hs_fail(error, HS_BAD_INPUT, "the profile is damaged: its data does not inflate");
}

void hs_art_write_gaps(hs_buffer *out, const hs_bits *indices)
{
    uint32_t previous = 0;
    HS_EACH_BIT (index, indices) {
        hs_buffer_uint(out, index - previous, 2);
        previous = index;
    }
}

void hs_art_write_cache_head(hs_buffer *out, const hs_art_cache *cache, size_t count)
{
    hs_buffer_uint(out, cache->pc, 2);
    if (cache->state == HS_CACHE_TYPES)
        hs_buffer_uint(out, count, 1);
    else if (cache->state == HS_CACHE_MEGAMORPHIC)
        hs_buffer_uint(out, HS_ART_MEGAMORPHIC_MARK, 1);
    else
        hs_buffer_uint(out, HS_ART_MISSING_TYPES_MARK, 1);
}

void hs_art_write_bitmap(hs_buffer *out, const hs_art_dex *dex, unsigned flags)
{
    size_t size = (size_t)bitmap_bytes(dex, flags);
    uint8_t *bitmap = memset(hs_buffer_extend(out, size), 0, size);
    uint64_t start = 0;
    for (unsigned row = 1; row < HS_ART_ROWS; row++) {
        if (!(flags >> row & 1))
            continue;
        hs_bits_write_bitmap(bitmap, start, dex->method_count, &dex->methods[row]);
        start += dex->method_count;
    }
}
