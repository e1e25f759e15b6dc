/* Versions 001 to 012: Android 7 to 11. */
#include "base/compress.h"
#include "formats/art/layout.h"

/* Receivers ascend, so those of one dex file stand together. */
static void write_cache(hs_buffer *out, const hs_art_cache *cache, size_t position,
                        hs_art_version version)
{
    size_t group_sizes[HS_MAX_RECEIVERS] = {0}, group_count = 0;
    const uint32_t *receiver = cache->receivers;
    for (size_t i = 0; i < cache->receiver_count; i++) {
        if (i == 0 ||
            receiver[i] >> HS_ART_FOREIGN_SHIFT != receiver[i - 1] >> HS_ART_FOREIGN_SHIFT)
            group_count++;
        group_sizes[group_count - 1]++;
    }
    hs_art_write_cache_head(out, cache, group_count);
    for (size_t group = 0; group < group_count; group++) {
        uint32_t foreign = *receiver >> HS_ART_FOREIGN_SHIFT;
        hs_buffer_uint(out, foreign ? foreign - 1 : position, hs_art_dex_number_bytes(version));
        hs_buffer_uint(out, group_sizes[group], 1);
        for (size_t i = 0; i < group_sizes[group]; i++)
            hs_buffer_uint(out, *receiver++, 2);
    }
}

static void write_hot_methods(hs_buffer *out, const hs_art_profile *profile, size_t position)
{
    const hs_art_dex *dex = &profile->dexes.items[position];
    uint32_t previous = 0;
    HS_EACH_BIT (method, &dex->methods[0]) {
        hs_buffer_uint(out, method - previous, 2);
        previous = profile->version < HS_ART_009 ? 0 : method;
        if (profile->version == HS_ART_001)
            continue;
        const hs_art_cache *caches;
        size_t count = hs_art_caches_of(&caches, dex, method);
        hs_buffer_uint(out, count, 2);
        for (size_t i = 0; i < count; i++)
            write_cache(out, &caches[i], position, profile->version);
    }
}

/* `heads` and `data` are one buffer before 010. */
static bool write_dex(hs_buffer *heads, hs_buffer *data, const hs_art_profile *profile,
                      size_t position)
{
    const hs_art_dex *dex = &profile->dexes.items[position];
    hs_art_version version = profile->version;
    hs_buffer hot = {.arena = data->arena};
    size_t class_count = hs_bits_count(&dex->classes);
    write_hot_methods(&hot, profile, position);

    hs_buffer_uint(heads, dex->key.size, 2);
    if (version == HS_ART_001)
        hs_buffer_uint(heads, hot.size / 2, 2);
    hs_buffer_uint(heads, class_count, 2);
    if (version != HS_ART_001)
        hs_buffer_uint(heads, hot.size, 4);
    hs_buffer_uint(heads, dex->checksum, 4);
    if (version >= HS_ART_009)
        hs_buffer_uint(heads, dex->method_count, 4);
    hs_buffer_text(heads, dex->key);

    hs_buffer_text(data, hs_buffer_view(&hot));
    if (version >= HS_ART_009) {
        hs_art_write_gaps(data, &dex->classes);
        hs_art_write_bitmap(data, dex, hs_art_version_flags(version));
    } else {
        HS_EACH_BIT (type, &dex->classes)
            hs_buffer_uint(data, type, 2);
    }
    return class_count <= UINT16_MAX && (version != HS_ART_001 || hot.size / 2 <= UINT16_MAX);
}

bool hs_art_write_legacy(hs_buffer *out, const hs_art_profile *profile, hs_error *error)
{
    hs_art_version version = profile->version;
    size_t count_bytes = hs_art_dex_number_bytes(version);
    hs_buffer body = {.arena = out->arena}, data = {.arena = out->arena};
    bool fits = profile->dexes.count >> 8 * count_bytes == 0;
    for (size_t i = 0; fits && i < profile->dexes.count; i++)
        fits = write_dex(&body, version < HS_ART_010 ? &body : &data, profile, i);
    if (!fits)
        return hs_fail(error, HS_BAD_INPUT,
                       "profile version %03d cannot hold so many dex files, classes or methods",
                       (int)version);
    hs_buffer_text(&body, hs_buffer_view(&data));

    hs_bytes content = hs_buffer_view(&body);
    hs_buffer_uint(out, profile->dexes.count, count_bytes);
    if (version >= HS_ART_009) {
        content = hs_deflate(out->arena, content);
        hs_buffer_uint(out, body.size, 4);
        hs_buffer_uint(out, content.size, 4);
    }
    hs_buffer_text(out, content);
    return true;
}
