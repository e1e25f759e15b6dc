#include "store/entries.h"

#include <inttypes.h>

#include "base/limits.h"

enum { SHORT_LINE_BYTES = 100 };

static const char *const states[] = {
    [HS_CACHE_TYPES] = "types",
    [HS_CACHE_MEGAMORPHIC] = "megamorphic",
    [HS_CACHE_MISSING_TYPES] = "missing",
};

static const char *const fact_keys[HS_FACT_COUNT] = {
    [HS_FACT_ENTERED] = "entered=", [HS_FACT_SEEN] = "seen=",   [HS_FACT_INPUT] = "input=",
    [HS_FACT_HELD] = "held=",       [HS_FACT_CAUSE] = "cause=", [HS_FACT_LEFT] = "left=",
    [HS_FACT_NOW] = "now=",
};

/* Writes a comma, and then the name with its own commas escaped. */
static void write_field(hs_buffer *out, hs_text name)
{
    hs_buffer_char(out, ',');
    for (size_t at; (at = hs_text_find(name, ',')) < name.size; name = hs_text_from(name, at + 1)) {
        hs_buffer_escape(out, hs_text_slice(name, 0, at));
        hs_buffer_string(out, "\\x2c");
    }
    hs_buffer_escape(out, name);
}

static void write_cache(hs_buffer *out, const hs_cache *cache)
{
    if (cache->pc == HS_NONE)
        hs_buffer_format(out, "\tcache=%" PRIx64 ",-", cache->code);
    else
        hs_buffer_format(out, "\tcache=%" PRIx64 ",%" PRIu32, cache->code, cache->pc);
    write_field(out, cache->declared);
    write_field(out, hs_text_of(states[cache->state]));
    for (size_t i = 0; i < cache->receiver_count; i++)
        write_field(out, cache->receivers[i]);
}

static void write_attributes(hs_buffer *out, const hs_entry *entry)
{
    if (entry->was_bound)
        hs_buffer_text(out, HS_TEXT("\tbound"));
    for (size_t i = 0; entry->caches && i < entry->caches->count; i++)
        write_cache(out, &entry->caches->items[i]);
}

/* Neighbouring entries mostly share their origin, so a fact is written only where it differs from
 * the line above. */
static void write_origin(hs_buffer *out, const hs_origin *origin, const hs_origin *above)
{
    for (hs_fact fact = 0; origin != above && fact < HS_FACT_COUNT; fact++) {
        if (hs_text_equal(hs_origin_fact(origin, fact), hs_origin_fact(above, fact)))
            continue;
        hs_buffer_char(out, '\t');
        hs_buffer_string(out, fact_keys[fact]);
        hs_buffer_escape(out, hs_origin_fact(origin, fact));
    }
}

void hs_entries_write_name(hs_buffer *out, const hs_entry *entry)
{
    hs_buffer_string(out, entry->kind == HS_CLASS ? "C" : hs_flags_spell(entry->flags));
    hs_buffer_char(out, '\t');
    hs_buffer_escape(out, entry->name);
}

void hs_entries_write_line(hs_buffer *out, const hs_entry *entry, const hs_origin *above)
{
    hs_entries_write_name(out, entry);
    write_attributes(out, entry);
    write_origin(out, entry->origin, above);
    hs_buffer_char(out, '\n');
}

void hs_entries_write(hs_buffer *out, const hs_profile *profile)
{
    const hs_entry *entries = profile->entries.items;
    hs_buffer_reserve(out, hs_profile_guess_text_size(profile));
    for (size_t i = 0; i < profile->entries.count; i++)
        hs_entries_write_line(out, &entries[i], i ? entries[i - 1].origin : NULL);
}

typedef struct reader {
    hs_arena *arena;
    hs_entry entry;
    hs_cache_list caches;
} reader;

static bool read_state(hs_cache_state *out, hs_text word)
{
    for (size_t i = 0; i < HS_COUNT(states); i++) {
        *out = (hs_cache_state)i;
        if (hs_text_is(word, states[i]))
            return true;
    }
    return false;
}

static bool read_cache(reader *in, hs_text fields)
{
    hs_cache cache = {0};
    uint64_t pc = HS_NONE;
    if (!hs_text_number(&cache.code, hs_text_cut(&fields, ','), 16))
        return false;
    if (!hs_text_skip(&fields, HS_TEXT("-,")) &&
        (!hs_text_number(&pc, hs_text_cut(&fields, ','), 10) || pc >= HS_NONE))
        return false;
    cache.pc = (uint32_t)pc;
    if (!hs_text_unescape(&cache.declared, in->arena, hs_text_cut(&fields, ',')) ||
        !read_state(&cache.state, hs_text_cut(&fields, ',')))
        return false;
    while (fields.size) {
        hs_text receiver;
        if (!hs_text_unescape(&receiver, in->arena, hs_text_cut(&fields, ',')))
            return false;
        hs_cache_add_receiver(&cache, receiver);
        if (cache.state != HS_CACHE_TYPES)
            return false;
    }
    HS_PUSH(in->arena, &in->caches, cache);
    return in->entry.flags & HS_HOT;
}

/* Only format 1 has ages in its lines. */
static bool read_age(hs_entry *entry, hs_text digits)
{
    uint64_t age = 0;
    bool is_number = hs_text_number(&age, digits, 10);
    entry->age = (uint32_t)age;
    return is_number && entry->age == age;
}

static bool read_fact(reader *in, hs_fact fact, hs_text value)
{
    if (!hs_text_unescape(&value, in->arena, value))
        return false;
    in->entry.origin = hs_origin_with(in->arena, in->entry.origin, fact, value);
    return true;
}

/* An unknown attribute is an error, because the next write would lose it. */
static bool read_attribute(reader *in, hs_text attribute)
{
    if (hs_text_equal(attribute, HS_TEXT("bound"))) {
        in->entry.was_bound = true;
        return true;
    }
    if (hs_text_skip(&attribute, HS_TEXT("age=")))
        return read_age(&in->entry, attribute);
    if (hs_text_skip(&attribute, HS_TEXT("cache=")))
        return read_cache(in, attribute);
    for (hs_fact fact = 0; fact < HS_FACT_COUNT; fact++)
        if (hs_text_skip(&attribute, hs_text_of(fact_keys[fact])))
            return read_fact(in, fact, attribute);
    return false;
}

bool hs_entries_take_name(hs_entry *out, hs_arena *arena, hs_text *line, hs_error *error)
{
    out->kind = hs_text_skip(line, HS_TEXT("C")) ? HS_CLASS : HS_METHOD;
    out->flags = out->kind == HS_METHOD ? hs_flags_take(line) : 0;
    if ((out->kind == HS_METHOD && !out->flags) || !hs_text_skip(line, HS_TEXT("\t")))
        return hs_fail(error, HS_IO, "the line does not start with flags or C, and a tab");
    return hs_text_unescape(&out->name, arena, hs_text_cut(line, '\t')) ||
           hs_fail(error, HS_IO, "the name has a bad escape");
}

static bool read_entry(reader *in, hs_text line, hs_error *error)
{
    hs_entry *entry = &in->entry;
    *entry = (hs_entry){.origin = entry->origin};
    if (!hs_entries_take_name(entry, in->arena, &line, error))
        return false;
    while (line.size) {
        hs_text attribute = hs_text_cut(&line, '\t');
        if (!read_attribute(in, attribute))
            return hs_fail(error, HS_IO, "bad attribute \"%.*s\"",
                           HS_SHOW(hs_text_slice(attribute, 0, 80)));
    }
    entry->caches = hs_caches_make(in->arena, &in->caches);
    return true;
}

/* A fact also applies to the following lines, and each of those may need a copy of it. So a small
 * file could take a lot of memory. */
static bool weigh_facts(uint64_t *total, const hs_entry *entry, uint64_t file_size, hs_error *error)
{
    for (hs_fact fact = 0; entry->origin && fact < HS_FACT_COUNT; fact++)
        *total += entry->origin->facts[fact].size;
    return !hs_expands_too_far(file_size, *total) ||
           hs_fail(error, HS_IO,
                   "the attributes, written out, are over the limit of %d times the "
                   "file's size",
                   HS_MAX_EXPANSION);
}

bool hs_entries_read(hs_profile *out, hs_lines *lines, hs_error *error)
{
    reader in = {.arena = out->arena};
    uint64_t size = lines->rest.size, fact_bytes = 0;
    HS_RESERVE(out->arena, &out->entries, size / SHORT_LINE_BYTES);
    for (hs_text line; hs_lines_next(&line, lines);) {
        if (line.size == 0)
            continue;
        if (!read_entry(&in, line, error) || !weigh_facts(&fact_bytes, &in.entry, size, error))
            return hs_fail_in(error, "%s:%zu", lines->path, lines->number);
        hs_profile_add(out, in.entry);
    }
    hs_profile_seal(out);
    return true;
}
