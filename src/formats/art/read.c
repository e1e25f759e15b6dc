/* The header of every version, and the sections of 015 and 016. */
#include "base/limits.h"
#include "formats/art/layout.h"
#include "formats/dex/descriptor.h"

typedef struct section {
    uint32_t type, offset, size, inflated_size;
} section;

/* NULL for a type that is not known. */
static const char *const section_names[HS_ART_SECTION_COUNT] = {
    [HS_ART_DEX_FILES] = "dex file section",
    [HS_ART_EXTRA_DESCRIPTORS] = "extra descriptor section",
    [HS_ART_CLASSES] = "class section",
    [HS_ART_METHODS] = "method section",
    [HS_ART_NO_PRELOAD] = "section of classes not to preload",
};

typedef struct reader {
    hs_art_profile *profile;
    const hs_art_read_options *options;
    hs_arena *scratch;
    HS_LIST(uint32_t) positions; /* of each listed dex file; HS_NONE if it is filtered out */
    hs_texts extras;             /* as listed, repeats too */
} reader;

bool hs_art_recognise(hs_bytes bytes)
{
    return hs_text_starts(bytes, HS_ART_MAGIC);
}

static hs_text read_string(hs_cursor *in)
{
    hs_text text = hs_cursor_text(in, hs_cursor_u16(in));
    hs_cursor_require(in, text.size && !hs_text_has(text, '\0'), "a name is empty or holds a NUL");
    return text;
}

static bool read_dex_files(reader *read, hs_cursor *in, hs_error *error)
{
    for (size_t left = hs_cursor_u16(in); left > 0; left--) {
        hs_art_dex dex = {.checksum = hs_cursor_u32(in)};
        dex.type_count = hs_cursor_u32(in);
        dex.method_count = hs_cursor_u32(in);
        dex.key = read_string(in);
        if (!hs_cursor_require(in, dex.key.size <= HS_ART_MOST_KEY_BYTES, "a key is too long"))
            break;
        uint32_t position = HS_NONE;
        bool is_kept = !read->options->keep || read->options->keep(read->options->context, &dex);
        if (is_kept && !hs_art_add_dex(&position, read->profile, &dex, error))
            return false;
        HS_PUSH(read->scratch, &read->positions, position);
    }
    hs_cursor_require(in, hs_cursor_left(in) == 0, "bytes are left over");
    return true;
}

static void read_extras(reader *read, hs_cursor *in)
{
    for (size_t left = hs_cursor_u16(in); left > 0; left--) {
        hs_text descriptor = read_string(in);
        if (!hs_cursor_require(in, hs_descriptor_is_valid(descriptor), "a descriptor is invalid"))
            return;
        hs_names_add_copy(&read->profile->extras, descriptor);
        HS_PUSH(read->scratch, &read->extras, descriptor);
    }
}

/* NULL if the dex file is filtered out, or the cursor fails. */
static hs_art_dex *read_dex_position(reader *read, hs_cursor *in)
{
    uint16_t listed = hs_cursor_u16(in);
    if (!hs_cursor_require(in, listed < read->positions.count, "a dex file is not listed") ||
        read->positions.items[listed] == HS_NONE)
        return NULL;
    return &read->profile->dexes.items[read->positions.items[listed]];
}

static uint32_t read_type(reader *read, hs_cursor *in, const hs_art_dex *dex, uint32_t *previous)
{
    uint32_t type = hs_art_read_gap(in, previous);
    uint64_t limit = HS_MIN((uint64_t)dex->type_count + read->extras.count, HS_ART_NO_TYPE);
    if (!hs_cursor_require(in, type < limit, "a type is out of range"))
        return 0;
    if (type < dex->type_count)
        return type;
    hs_text descriptor = read->extras.items[type - dex->type_count];
    return dex->type_count + hs_names_find(&read->profile->extras, descriptor);
}

static void read_class_record(reader *read, hs_cursor *in, bool is_no_preload)
{
    hs_art_dex *dex = read_dex_position(read, in);
    hs_cursor types = hs_cursor_part(in, 2 * (uint64_t)hs_cursor_u16(in));
    for (uint32_t previous = HS_NONE; dex && hs_cursor_left(&types);)
        hs_bits_add(is_no_preload ? &dex->no_preload : &dex->classes, read->profile->arena,
                    read_type(read, &types, dex, &previous));
    hs_cursor_join(in, &types);
}

/* Returns the cursor, so that the caller's can stay in registers. */
static hs_cursor read_caches(reader *read, hs_cursor in, hs_art_dex *dex, uint32_t method,
                             size_t left)
{
    for (; left > 0 && !in.failure; left--) {
        hs_art_cache cache;
        uint32_t last_type = HS_NONE;
        for (size_t count = hs_art_read_cache_head(&cache, &in, method); count > 0; count--)
            hs_art_cache_add_receiver(&cache, read_type(read, &in, dex, &last_type));
        hs_art_add_cache(dex, read->profile->arena, &cache);
    }
    return in;
}

static hs_cursor read_hot_methods(reader *read, hs_cursor in, hs_art_dex *dex)
{
    for (uint32_t last_method = HS_NONE; hs_cursor_left(&in);) {
        uint32_t method = hs_art_read_gap(&in, &last_method);
        hs_cursor_require(&in, method < dex->method_count, "a method is out of range");
        hs_bits_add(&dex->methods[0], read->profile->arena, method);
        size_t cache_count = hs_cursor_u16(&in);
        if (cache_count)
            in = read_caches(read, in, dex, method, cache_count);
    }
    return in;
}

static void read_method_record(reader *read, hs_cursor *in)
{
    hs_art_dex *dex = read_dex_position(read, in);
    hs_cursor record = hs_cursor_part(in, hs_cursor_u32(in));
    if (!dex)
        return;
    unsigned flags = hs_cursor_u16(&record);
    hs_cursor_require(&record, !(flags & ~hs_art_version_flags(read->profile->version)),
                      "an app's profile has boot flags");
    hs_art_read_bitmap(dex, read->profile->arena, &record, flags);
    if (flags & HS_HOT)
        record = read_hot_methods(read, record, dex);
    hs_cursor_require(&record, hs_cursor_left(&record) == 0, "bytes are left over");
    hs_cursor_join(in, &record);
}

static bool read_section(reader *read, hs_bytes file, section row, hs_error *error)
{
    hs_cursor place = hs_cursor_at(file, row.offset);
    hs_bytes body = hs_cursor_text(&place, row.size);
    if (!hs_cursor_check(&place, error, section_names[row.type]) ||
        (row.inflated_size &&
         !hs_art_inflate(&body, read->scratch, body, row.inflated_size, error)))
        return false;

    hs_cursor in = hs_cursor_of(body);
    if (row.type == HS_ART_DEX_FILES && !read_dex_files(read, &in, error))
        return false;
    if (row.type == HS_ART_EXTRA_DESCRIPTORS)
        read_extras(read, &in);
    while ((row.type == HS_ART_CLASSES || row.type == HS_ART_NO_PRELOAD) && hs_cursor_left(&in))
        read_class_record(read, &in, row.type == HS_ART_NO_PRELOAD);
    while (row.type == HS_ART_METHODS && hs_cursor_left(&in))
        read_method_record(read, &in);
    return hs_cursor_check(&in, error, section_names[row.type]);
}

static section read_row(hs_cursor *in)
{
    section row = {.type = hs_cursor_u32(in)};
    row.offset = hs_cursor_u32(in);
    row.size = hs_cursor_u32(in);
    row.inflated_size = hs_cursor_u32(in);
    return row;
}

static hs_cursor read_table(hs_cursor *in)
{
    uint32_t count = hs_cursor_u32(in);
    hs_cursor_require(in, count > 0, "it is empty");
    return hs_cursor_part(in, (uint64_t)count * sizeof(section));
}

static uint64_t read_version(hs_cursor *in)
{
    uint64_t version;
    bool has_magic = hs_text_equal(hs_cursor_text(in, HS_ART_MAGIC.size), HS_ART_MAGIC);
    bool is_number = hs_text_number(&version, hs_cursor_text(in, 3), 10);
    return hs_cursor_u8(in) == 0 && has_magic && is_number ? version : 0;
}

uint64_t hs_art_inflated_size(hs_bytes bytes)
{
    hs_cursor in = hs_cursor_of(bytes);
    uint64_t version = read_version(&in);
    if (version < HS_ART_009)
        return bytes.size;
    if (version < HS_ART_015) {
        hs_cursor_text(&in, hs_art_dex_number_bytes((hs_art_version)version));
        return hs_cursor_u32(&in);
    }
    hs_cursor table = read_table(&in);
    uint64_t size = in.at;
    while (hs_cursor_left(&table)) {
        section row = read_row(&table);
        size += row.inflated_size ? row.inflated_size : row.size;
    }
    return size;
}

static bool read_sections(reader *read, hs_cursor *in, hs_error *error)
{
    hs_cursor table = read_table(in);
    if (!hs_cursor_check(in, error, "section table"))
        return false;
    for (bool is_first = true; hs_cursor_left(&table); is_first = false) {
        section row = read_row(&table);
        if (is_first != (row.type == HS_ART_DEX_FILES))
            return hs_fail(error, HS_BAD_INPUT, "the dex file section must come first, and once");
        if (row.type >= HS_ART_SECTION_COUNT || !section_names[row.type]) {
            if (read->profile->unknown.count++ == 0)
                read->profile->unknown.first_type = row.type;
            continue;
        }
        bool is_wanted = row.type < HS_ART_CLASSES || read->profile->dexes.count > 0;
        if (is_wanted && !read_section(read, in->bytes, row, error))
            return false;
    }
    return true;
}

static bool is_known(uint64_t version)
{
    return version == HS_ART_001 || version == HS_ART_005 || version == HS_ART_009 ||
           version == HS_ART_010 || version == HS_ART_012 || version == HS_ART_015 ||
           version == HS_ART_016;
}

bool hs_art_read(hs_art_profile *out, hs_arena *arena, hs_bytes bytes,
                 const hs_art_read_options *options, hs_error *error)
{
    static const hs_art_read_options defaults = {0};
    options = options ? options : &defaults;
    hs_cursor in = hs_cursor_of(bytes);
    uint64_t version = read_version(&in);
    if (!hs_cursor_check(&in, error, "profile header"))
        return false;
    if (!hs_art_recognise(bytes))
        return hs_fail(error, HS_BAD_INPUT, "not an ART profile");
    if (!is_known(version))
        return hs_fail(
            error, HS_BAD_INPUT,
            "ART profile version %.3s is not one of 001, 005, 009, 010, 012, 015 and 016",
            bytes.data + HS_ART_MAGIC.size);
    if (hs_art_inflated_size(bytes) > HS_MAX_ART_PROFILE_BYTES)
        return hs_fail(error, HS_BAD_INPUT,
                       "the profile inflates to more than the limit of %d bytes",
                       HS_MAX_ART_PROFILE_BYTES);

    *out = hs_art_profile_new(arena, (hs_art_version)version);
    reader read = {out, options, hs_arena_new()};
    bool done = version < HS_ART_015 ? hs_art_read_legacy(out, read.scratch, &in, error)
                                     : read_sections(&read, &in, error);
    hs_arena_free(read.scratch);
    hs_art_settle(out);
    return done;
}
