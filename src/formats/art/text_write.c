#include "base/sort.h"
#include "formats/art/text.h"

#include "formats/art/consumers.h"

static void write_receivers(hs_buffer *out, const hs_cache *cache)
{
    if (cache->state != HS_CACHE_TYPES)
        hs_buffer_string(out, cache->state == HS_CACHE_MEGAMORPHIC ? HS_RULE_MEGAMORPHIC
                                                                   : HS_RULE_MISSING_TYPES);
    for (size_t i = 0; i < cache->receiver_count; i++)
        hs_buffer_format(out, "%s%.*s", i ? "," : "", HS_SHOW(cache->receivers[i]));
}

/* Text has no place for a pc, so the calls on one class are united. */
static const hs_caches *loosen(hs_arena *arena, const hs_caches *caches)
{
    hs_cache_list list = {0};
    for (size_t i = 0; i < caches->count; i++) {
        hs_cache cache = caches->items[i];
        bool is_empty = cache.state == HS_CACHE_TYPES && cache.receiver_count == 0;
        bool is_on_a_call = cache.pc == HS_NONE || cache.declared.size;
        cache.pc = HS_NONE;
        cache.code = 0;
        if (is_on_a_call && !is_empty)
            HS_PUSH(arena, &list, cache);
    }
    return hs_caches_make(arena, &list);
}

static void write_caches(hs_buffer *out, const hs_entry *entry)
{
    const hs_caches *caches = loosen(out->arena, entry->caches);
    for (size_t i = 0; caches && i < caches->count; i++) {
        const hs_cache *cache = &caches->items[i];
        /* The short form sorts first, and cannot share a line with the long form. */
        bool follows_short_form = i == 1 && caches->items[0].declared.size == 0;
        if (follows_short_form)
            hs_buffer_format(out, "\n%s%.*s", hs_flags_spell(entry->flags), HS_SHOW(entry->name));
        hs_buffer_format(out, "%s%s%.*s", i == 0 || follows_short_form ? "+" : "",
                         cache->declared.size ? "]" : "", HS_SHOW(cache->declared));
        write_receivers(out, cache);
    }
}

static bool belongs(const hs_entry *entry, hs_art_text_form form)
{
    if (form == HS_TEXT_STARTUP)
        return (entry->kind == HS_CLASS || (entry->flags & HS_STARTUP)) &&
               hs_art_fits_startup_list(entry);
    return form == HS_TEXT_PROFMAN || !hs_art_refused_by_profgen(entry->kind, entry->name);
}

/* Whether the last line, which starts at `line` and has no end yet, sorts after the one before. */
static bool follows(hs_text lines, size_t previous, size_t line)
{
    return previous == line || hs_text_compare(hs_text_slice(lines, previous, line - 1),
                                               hs_text_from(lines, line)) <= 0;
}

static void sort_lines(hs_buffer *out, size_t start)
{
    hs_arena *scratch = hs_arena_new();
    hs_texts lines = {0};
    for (hs_text rest = hs_text_copy(scratch, hs_text_from(hs_buffer_view(out), start)); rest.size;)
        HS_PUSH(scratch, &lines, hs_text_cut(&rest, '\n'));
    HS_SORT_TEXTS(&lines);
    out->size = start;
    for (size_t i = 0; i < lines.count; i++)
        hs_buffer_line(out, lines.items[i]);
    hs_arena_free(scratch);
}

size_t hs_art_write_text(hs_buffer *out, const hs_profile *profile, hs_art_text_form form)
{
    size_t start = out->size, previous = start, left_out = 0;
    bool is_sorted = true;
    hs_buffer_reserve(out, hs_profile_guess_text_size(profile));
    /* Entries are sorted by name, so taking the flags in this order nearly always gives sorted
     * lines. */
    static const uint8_t flags_in_order[] = {1, 5, 3, 7, 0, 4, 2, 6};
    for (size_t pass = 0; pass < HS_COUNT(flags_in_order); pass++) {
        size_t first = out->size;
        hs_text flags = hs_text_of(hs_flags_spell(flags_in_order[pass]));
        for (size_t i = 0; i < profile->entries.count; i++) {
            const hs_entry *entry = &profile->entries.items[i];
            if (entry->flags != flags_in_order[pass])
                continue;
            if (!belongs(entry, form)) {
                left_out += entry->kind == HS_METHOD;
                continue;
            }
            size_t line = out->size;
            hs_buffer_text(out, flags);
            hs_buffer_text(out, entry->name);
            if (form == HS_TEXT_PROFMAN && entry->caches)
                write_caches(out, entry);
            if (line == first || form == HS_TEXT_PROFMAN) /* else it has the order of the names */
                is_sorted = is_sorted && follows(hs_buffer_view(out), previous, line);
            previous = line;
            hs_buffer_char(out, '\n');
        }
    }
    if (!is_sorted)
        sort_lines(out, start);
    return left_out;
}
