/* Versions 001 to 012: Android 7 to 11. */
#include "formats/art/layout.h"

typedef struct head {
    uint32_t position; /* in the profile, where a repeated key has one entry */
    size_t class_count;
    uint64_t hot_size;
    hs_cursor hot_methods; /* read last: a cache can name a later dex file */
} head;

typedef struct reader {
    hs_art_profile *profile;
    head *heads;
    size_t head_count;
} reader;

static bool read_head(head *out, hs_art_profile *profile, hs_cursor *in, hs_error *error)
{
    hs_art_dex dex = {0};
    size_t key_size = hs_cursor_u16(in);
    if (profile->version == HS_ART_001)
        out->hot_size = 2 * (uint64_t)hs_cursor_u16(in);
    out->class_count = hs_cursor_u16(in);
    if (profile->version != HS_ART_001)
        out->hot_size = hs_cursor_u32(in);
    dex.checksum = hs_cursor_u32(in);
    if (profile->version >= HS_ART_009)
        dex.method_count = hs_cursor_u32(in);
    dex.key = hs_cursor_text(in, key_size);
    hs_cursor_require(in, key_size > 0 && hs_text_find(dex.key, '\0') == key_size,
                      "a key is empty or holds a NUL");
    return hs_cursor_check(in, error, "dex entry") &&
           hs_art_add_dex(&out->position, profile, &dex, error);
}

static void read_data(head *of, hs_art_profile *profile, hs_cursor *in)
{
    hs_art_dex *dex = &profile->dexes.items[of->position];
    bool has_gaps = profile->version >= HS_ART_009;
    uint32_t previous = HS_NONE;
    of->hot_methods = hs_cursor_part(in, of->hot_size);
    for (size_t i = 0; i < of->class_count && !in->failure; i++)
        hs_bits_add(&dex->classes, profile->arena,
                    has_gaps ? hs_art_read_gap(in, &previous) : hs_cursor_u16(in));
    hs_art_read_bitmap(dex, profile->arena, in, hs_art_version_flags(profile->version));
}

static void read_cache(const reader *read, hs_cursor *in, uint32_t position, uint32_t method)
{
    hs_art_profile *profile = read->profile;
    hs_art_cache cache;
    for (size_t groups = hs_art_read_cache_head(&cache, in, method); groups > 0; groups--) {
        uint64_t listed = hs_cursor_uint(in, hs_art_dex_number_bytes(profile->version));
        if (!hs_cursor_require(in, listed < read->head_count, "a dex file is not listed"))
            return;
        uint32_t owner = read->heads[listed].position;
        uint32_t foreign = owner == position ? 0 : (owner + 1) << HS_ART_FOREIGN_SHIFT;
        for (size_t count = hs_cursor_u8(in); count > 0; count--)
            hs_art_cache_add_receiver(&cache, foreign | hs_cursor_u16(in));
    }
    hs_art_add_cache(&profile->dexes.items[position], profile->arena, &cache);
}

static void read_hot_methods(const reader *read, hs_cursor *in, uint32_t position)
{
    hs_art_version version = read->profile->version;
    hs_art_dex *dex = &read->profile->dexes.items[position];
    for (uint32_t previous = HS_NONE; hs_cursor_left(in);) {
        uint32_t method = version < HS_ART_009 ? hs_cursor_u16(in) : hs_art_read_gap(in, &previous);
        hs_cursor_require(in, version < HS_ART_009 || method < dex->method_count,
                          "a method is out of range");
        hs_bits_add(&dex->methods[0], read->profile->arena, method);
        size_t left = version == HS_ART_001 ? 0 : hs_cursor_u16(in);
        for (; left > 0 && !in->failure; left--)
            read_cache(read, in, position, method);
    }
}

static bool read_body(const reader *read, hs_cursor *in, hs_error *error)
{
    bool has_heads_first = read->profile->version >= HS_ART_010;
    for (size_t i = 0; i < read->head_count; i++) {
        if (!read_head(&read->heads[i], read->profile, in, error))
            return false;
        if (!has_heads_first)
            read_data(&read->heads[i], read->profile, in);
    }
    for (size_t i = 0; has_heads_first && i < read->head_count; i++)
        read_data(&read->heads[i], read->profile, in);
    hs_cursor_require(in, hs_cursor_left(in) == 0, "bytes are left over");
    for (size_t i = 0; i < read->head_count && !in->failure; i++) {
        read_hot_methods(read, &read->heads[i].hot_methods, read->heads[i].position);
        hs_cursor_join(in, &read->heads[i].hot_methods);
    }
    return hs_cursor_check(in, error, "profile data");
}

bool hs_art_read_legacy(hs_art_profile *profile, hs_arena *scratch, hs_cursor *in, hs_error *error)
{
    hs_art_version version = profile->version;
    size_t count = hs_cursor_uint(in, hs_art_dex_number_bytes(version));
    reader read = {profile, HS_NEW(scratch, head, count), count};
    if (version < HS_ART_009)
        return read_body(&read, in, error);

    uint32_t size = hs_cursor_u32(in);
    hs_bytes body = hs_cursor_text(in, hs_cursor_u32(in));
    hs_cursor_require(in, hs_cursor_left(in) == 0, "bytes are left over");
    if (!hs_cursor_check(in, error, "profile data") ||
        !hs_art_inflate(&body, scratch, body, size, error))
        return false;
    hs_cursor inflated = hs_cursor_of(body);
    return read_body(&read, &inflated, error);
}
