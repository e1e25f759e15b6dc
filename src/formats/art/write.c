/* The header of every version, and the sections of 015 and 016. */
#include "base/compress.h"
#include "formats/art/layout.h"

static void write_string(hs_buffer *out, hs_text text)
{
    hs_buffer_uint(out, text.size, 2);
    hs_buffer_text(out, text);
}

static void write_dex_files(hs_buffer *out, const hs_art_profile *profile)
{
    hs_buffer_uint(out, profile->dexes.count, 2);
    for (size_t i = 0; i < profile->dexes.count; i++) {
        const hs_art_dex *dex = &profile->dexes.items[i];
        hs_buffer_uint(out, dex->checksum, 4);
        hs_buffer_uint(out, dex->type_count, 4);
        hs_buffer_uint(out, dex->method_count, 4);
        write_string(out, dex->key);
    }
}

static void write_extras(hs_buffer *out, const hs_texts *extras)
{
    if (extras->count)
        hs_buffer_uint(out, extras->count, 2);
    for (size_t i = 0; i < extras->count; i++)
        write_string(out, extras->items[i]);
}

static void write_class_record(hs_buffer *out, const hs_bits *classes, size_t position)
{
    hs_buffer_uint(out, position, 2);
    hs_buffer_uint(out, hs_bits_count(classes), 2);
    hs_art_write_gaps(out, classes);
}

static void write_hot_methods(hs_buffer *out, const hs_art_dex *dex)
{
    uint32_t previous = 0;
    HS_EACH_BIT (method, &dex->methods[0]) {
        const hs_art_cache *caches;
        size_t count = hs_art_caches_of(&caches, dex, method);
        hs_buffer_uint(out, method - previous, 2);
        hs_buffer_uint(out, count, 2);
        previous = method;
        for (size_t i = 0; i < count; i++) {
            const uint32_t *receivers = caches[i].receivers;
            hs_art_write_cache_head(out, &caches[i], caches[i].receiver_count);
            for (size_t r = 0; r < caches[i].receiver_count; r++)
                hs_buffer_uint(out, receivers[r] - (r ? receivers[r - 1] : 0), 2);
        }
    }
}

static void write_method_record(hs_buffer *out, const hs_art_dex *dex, size_t position,
                                unsigned flags)
{
    hs_buffer record = {.arena = out->arena};
    hs_buffer_uint(&record, flags, 2);
    hs_art_write_bitmap(&record, dex, flags);
    write_hot_methods(&record, dex);
    hs_buffer_uint(out, position, 2);
    hs_buffer_uint(out, record.size, 4);
    hs_buffer_text(out, hs_buffer_view(&record));
}

static void write_sections(hs_buffer *out, const hs_art_profile *profile, bool keeps_empty)
{
    hs_buffer sections[HS_ART_SECTION_COUNT], data = {.arena = out->arena};
    for (size_t type = 0; type < HS_ART_SECTION_COUNT; type++)
        sections[type] = (hs_buffer){.arena = out->arena};
    write_dex_files(&sections[HS_ART_DEX_FILES], profile);
    write_extras(&sections[HS_ART_EXTRA_DESCRIPTORS], &profile->extras.texts);
    for (size_t i = 0; i < profile->dexes.count; i++) {
        const hs_art_dex *dex = &profile->dexes.items[i];
        unsigned flags = hs_art_flags_used(dex) & hs_art_version_flags(profile->version);
        if (keeps_empty || hs_bits_any(&dex->classes))
            write_class_record(&sections[HS_ART_CLASSES], &dex->classes, i);
        if (hs_bits_any(&dex->no_preload))
            write_class_record(&sections[HS_ART_NO_PRELOAD], &dex->no_preload, i);
        if (keeps_empty || flags)
            write_method_record(&sections[HS_ART_METHODS], dex, i, flags);
    }

    static const hs_art_section order[] = {HS_ART_DEX_FILES, HS_ART_EXTRA_DESCRIPTORS,
                                           HS_ART_CLASSES, HS_ART_NO_PRELOAD, HS_ART_METHODS};
    hs_art_section written[HS_COUNT(order)];
    size_t count = 0;
    for (size_t i = 0; i < HS_COUNT(order); i++)
        if (sections[order[i]].size > 0 ||
            (keeps_empty && (order[i] == HS_ART_CLASSES || order[i] == HS_ART_METHODS)))
            written[count++] = order[i];
    hs_buffer_uint(out, count, 4);
    size_t data_offset = out->size + count * 4 * sizeof(uint32_t);
    for (size_t i = 0; i < count; i++) {
        hs_art_section type = written[i];
        hs_bytes plain = hs_buffer_view(&sections[type]);
        bool is_stored = type == HS_ART_DEX_FILES;
        hs_bytes packed = is_stored ? plain : hs_deflate(out->arena, plain);
        hs_buffer_uint(out, type, 4);
        hs_buffer_uint(out, data_offset + data.size, 4);
        hs_buffer_uint(out, packed.size, 4);
        hs_buffer_uint(out, is_stored ? 0 : plain.size, 4);
        hs_buffer_text(&data, packed);
    }
    hs_buffer_text(out, hs_buffer_view(&data));
}

bool hs_art_write(hs_bytes *out, hs_arena *arena, const hs_art_profile *profile, hs_error *error)
{
    return hs_art_write_as(out, arena, profile, HS_DIALECT_HOTSET, error);
}

bool hs_art_write_as(hs_bytes *out, hs_arena *arena, const hs_art_profile *profile,
                     hs_dialect dialect, hs_error *error)
{
    for (size_t i = 0; i < profile->dexes.count; i++) {
        hs_text key = profile->dexes.items[i].key;
        if (key.size == 0 || key.size > HS_ART_MOST_KEY_BYTES)
            return hs_fail(error, HS_BAD_INPUT, "a profile's key takes 1 to %d bytes: '%.*s'",
                           HS_ART_MOST_KEY_BYTES, HS_SHOW(key));
    }
    hs_buffer file = {.arena = arena};
    hs_buffer_text(&file, HS_ART_MAGIC);
    hs_buffer_format(&file, "%03d%c", (int)profile->version, '\0');
    if (profile->version >= HS_ART_015)
        write_sections(&file, profile, dialect == HS_DIALECT_PROFGEN);
    else if (!hs_art_write_legacy(&file, profile, error))
        return false;
    *out = hs_buffer_view(&file);
    return true;
}

const char *hs_art_explain_size(hs_arena *arena, uint64_t size)
{
    if (size > HS_ART_MOST_APP_BYTES)
        return hs_format(arena, "no device takes more than %s",
                         hs_format_count(arena, HS_ART_MOST_APP_BYTES));
    if (size > HS_MAX_APP_PROFILE_BYTES)
        return hs_format(arena, "a device before Android 15 QPR1 may refuse more than %s",
                         hs_format_count(arena, HS_MAX_APP_PROFILE_BYTES));
    return NULL;
}

void hs_art_warn_if_large(hs_arena *arena, hs_bytes bytes, const char *name)
{
    uint64_t size = hs_art_inflated_size(bytes);
    const char *trouble = hs_art_explain_size(arena, size);
    if (trouble)
        hs_warn("the %s holds %s, and %s", name, hs_format_noun(arena, size, "byte"), trouble);
}
