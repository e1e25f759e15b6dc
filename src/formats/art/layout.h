/* What the readers and writers of all versions share. Private to this folder. */
#ifndef HS_FORMATS_ART_LAYOUT_H
#define HS_FORMATS_ART_LAYOUT_H

#include "base/cursor.h"
#include "formats/art/file.h"

#define HS_ART_MAGIC HS_TEXT("pro\0")

/* In place of a cache's number of receivers. */
enum { HS_ART_MISSING_TYPES_MARK = 6, HS_ART_MEGAMORPHIC_MARK = 7 };

typedef enum hs_art_section {
    HS_ART_DEX_FILES,
    HS_ART_EXTRA_DESCRIPTORS,
    HS_ART_CLASSES,
    HS_ART_METHODS,
    HS_ART_NO_PRELOAD = 5, /* 4 is reserved for servers, and ART has no layout for it */
    HS_ART_SECTION_COUNT,
} hs_art_section;

/* The flags that a version can hold. */
static inline unsigned hs_art_version_flags(hs_art_version version)
{
    if (version == HS_ART_012 || version == HS_ART_016)
        return (1U << HS_ART_ROWS) - 1;
    return version < HS_ART_009 ? HS_HOT : HS_ALL_FLAGS;
}

/* Before 015: the width of a count of dex files, or of a position among them. */
static inline size_t hs_art_dex_number_bytes(hs_art_version version)
{
    return version == HS_ART_001 || version == HS_ART_012 ? 2 : 1;
}

/* Reads the next of a list of ascending indices that are stored as differences. Start `*index` at
 * HS_NONE. */
static inline uint32_t hs_art_read_gap(hs_cursor *in, uint32_t *index)
{
    uint16_t gap = hs_cursor_u16(in);
    hs_cursor_require(in, gap != 0 || *index == HS_NONE, "an index is repeated");
    *index = *index == HS_NONE ? gap : *index + gap;
    return hs_cursor_require(in, *index <= UINT16_MAX, "an index is out of range") ? *index : 0;
}

/* Reads a cache's pc and state, and returns how many receivers or groups of them follow. */
size_t hs_art_read_cache_head(hs_art_cache *out, hs_cursor *in, uint32_t method);
/* A row for each of `flags` other than hot. */
void hs_art_read_bitmap(hs_art_dex *dex, hs_arena *arena, hs_cursor *in, unsigned flags);
bool hs_art_inflate(hs_bytes *out, hs_arena *arena, hs_bytes packed, uint32_t size,
                    hs_error *error);

void hs_art_write_gaps(hs_buffer *out, const hs_bits *indices);
void hs_art_write_cache_head(hs_buffer *out, const hs_art_cache *cache, size_t count);
void hs_art_write_bitmap(hs_buffer *out, const hs_art_dex *dex, unsigned flags);

/* What follows the version, in 001 to 012. */
bool hs_art_read_legacy(hs_art_profile *profile, hs_arena *scratch, hs_cursor *in, hs_error *error);
bool hs_art_write_legacy(hs_buffer *out, const hs_art_profile *profile, hs_error *error);

#endif
