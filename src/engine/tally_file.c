/* The format is in docs/fleet.md. Its lines are a record's, with the counts in front. */
#include "engine/tally_file.h"

#include <inttypes.h>

#include "engine/build.h"
#include "engine/registry.h"
#include "store/entries.h"

#define MAGIC "hotset tally "
#define VERSION "1"
#define NO_RUNTIME "none"
#define END "end"

enum { USUAL_BYTES_BESIDE_A_NAME = 24 };

/* With printf, the counts would take most of the time of writing. */
static void write_count(hs_buffer *out, uint64_t count)
{
    if (count >= 10)
        write_count(out, count / 10);
    hs_buffer_char(out, (char)('0' + count % 10));
}

static void write_counts(hs_buffer *out, const hs_holders *holders)
{
    write_count(out, holders->any);
    for (unsigned flag = 0; flag < HS_FLAG_COUNT; flag++) {
        hs_buffer_char(out, ' ');
        write_count(out, holders->with_flag[flag]);
    }
    hs_buffer_char(out, '\t');
}

static uint8_t flags_of(const hs_holders *holders)
{
    unsigned flags = 0;
    for (unsigned flag = 0; flag < HS_FLAG_COUNT; flag++)
        flags |= (unsigned)(holders->with_flag[flag] > 0) << flag;
    return (uint8_t)flags;
}

/* For entries in ascending order. *next is the first of `details` that has not been passed. */
static void add_details(hs_entry *entry, const hs_profile *details, size_t *next)
{
    const hs_entry *all = details->entries.items;
    while (*next < details->entries.count && hs_entry_order(&all[*next], entry) < 0)
        ++*next;
    if (*next < details->entries.count && hs_entry_order(&all[*next], entry) == 0)
        *entry = all[(*next)++];
}

hs_bytes hs_tally_write(hs_arena *arena, const hs_tally *tally, const hs_profile *details,
                        const hs_runtime *runtime)
{
    hs_counted_list all = hs_tally_list(arena, tally);
    hs_buffer text = {arena};
    size_t size = 0;
    for (size_t i = 0; i < all.count; i++)
        size += all.items[i].name.size + USUAL_BYTES_BESIDE_A_NAME;
    hs_buffer_reserve(&text, size);
    hs_buffer_format(&text, MAGIC VERSION "\nruntime %s\nprofiles %" PRIu64 "\n",
                     tally->profiles ? runtime->name : NO_RUNTIME, tally->profiles);
    const hs_origin *above = NULL;
    for (size_t i = 0, next = 0; i < all.count; i++) {
        hs_entry entry = {all.items[i].name, .kind = (uint8_t)all.items[i].kind};
        add_details(&entry, details, &next);
        hs_holders holders = hs_tally_holders_of(tally, all.items[i].kind, all.items[i].number);
        entry.flags = flags_of(&holders);
        write_counts(&text, &holders);
        hs_entries_write_line(&text, &entry, above);
        above = entry.origin;
    }
    hs_buffer_string(&text, END "\n");
    return hs_buffer_view(&text);
}

static bool recognise(hs_bytes bytes)
{
    hs_text_skip(&bytes, HS_BYTE_ORDER_MARK);
    return hs_text_starts(bytes, HS_TEXT(MAGIC));
}

static bool fail_at(hs_error *error, const hs_lines *lines, const char *cause)
{
    return hs_fail(error, HS_BAD_INPUT, "%s:%zu: %s", lines->path, lines->number, cause);
}

static bool read_heading(hs_reading *reading, hs_lines *lines, hs_error *error)
{
    hs_text line, name;
    if (!hs_lines_next_filled(&line, lines) || !hs_text_is(line, MAGIC VERSION))
        return fail_at(error, lines, "this hotset reads only tallies of version " VERSION);
    if (!hs_lines_next_filled(&name, lines) || !hs_text_skip(&name, HS_TEXT("runtime ")) ||
        !hs_lines_next_filled(&line, lines) || !hs_text_skip(&line, HS_TEXT("profiles ")) ||
        !hs_text_number(&reading->counts->profiles, line, 10) ||
        reading->counts->profiles > UINT32_MAX)
        return fail_at(error, lines, "the tally's heading is damaged");
    if (hs_text_is(name, NO_RUNTIME) && reading->counts->profiles == 0)
        return true;
    const hs_runtime *runtime = hs_runtime_named(hs_text_copy(reading->profile.arena, name).data);
    return runtime ? hs_build_set_runtime(reading->build, runtime, lines->path, error)
                   : fail_at(error, lines, "the tally is of an unknown runtime");
}

/* Takes the counts off the front of *line. They must agree with the flags that follow. */
static bool read_counts(hs_tally *counts, hs_text *line)
{
    hs_text numbers = hs_text_cut(line, '\t'), rest = *line, name;
    hs_text letters = hs_text_cut(&rest, '\t');
    hs_kind kind = hs_text_is(letters, "C") ? HS_CLASS : HS_METHOD;
    unsigned flags = hs_flags_take(&letters);
    hs_holders held;
    bool is_sound = hs_text_number(&held.any, hs_text_cut(&numbers, ' '), 10) && held.any > 0 &&
                    held.any <= counts->profiles;
    for (unsigned flag = 0; is_sound && flag < HS_FLAG_COUNT; flag++)
        is_sound = hs_text_number(&held.with_flag[flag], hs_text_cut(&numbers, ' '), 10) &&
                   held.with_flag[flag] <= held.any &&
                   (held.with_flag[flag] > 0) == (flags >> flag & 1);
    if (!is_sound || numbers.size ||
        !hs_text_unescape(&name, counts->arena, hs_text_cut(&rest, '\t')) ||
        hs_names_find(&counts->names[kind], name) != HS_NONE)
        return false;
    hs_tally_add_holders(counts, kind, name, held);
    return true;
}

static bool read_tally(hs_reading *reading, hs_error *error)
{
    hs_buffer entries = {reading->profile.arena};
    hs_lines lines;
    hs_text line = {0};
    reading->counts = hs_tally_new(entries.arena);
    if (!hs_lines_open(&lines, reading->file, error) || !read_heading(reading, &lines, error))
        return false;
    for (size_t written = 1; hs_lines_next_filled(&line, &lines) && !hs_text_is(line, END);) {
        if (!read_counts(reading->counts, &line))
            return fail_at(error, &lines, "the counts are damaged, or the file is cut off");
        /* Pad with blank lines, so that errors give the tally's own line numbers. */
        for (; written < lines.number; written++)
            hs_buffer_char(&entries, '\n');
        hs_buffer_text(&entries, line);
    }
    if (!hs_text_is(line, END))
        return fail_at(error, &lines, "the tally is cut off");
    if (hs_lines_next_filled(&line, &lines))
        return fail_at(error, &lines, "there is more after the tally's end") ||
               hs_hint(error, "add tallies up with `hotset tally`");
    if (hs_lines_open(&lines, &(hs_file){lines.path, hs_buffer_view(&entries)}, error) &&
        hs_entries_read(&reading->profile, &lines, error))
        return hs_build_check_names(reading->build, &reading->profile, lines.path, error);
    error->status = HS_BAD_INPUT;
    return false;
}

static bool describe(json_t *facts, hs_reading *reading, hs_error *error)
{
    if (!read_tally(reading, error))
        return false;
    hs_profile_size size = hs_profile_measure(&reading->profile);
    hs_json_set_count(facts, "profiles", reading->counts->profiles);
    hs_json_set_count(facts, "methods", size.methods);
    hs_json_set_count(facts, "classes", size.classes);
    /* What each --min-share would keep. */
    static const uint32_t shares[] = {1, 5, 10, 25, 50, 75, 90};
    json_t *rows = json_array();
    for (size_t i = 0; i < HS_COUNT(shares); i++) {
        hs_profile chosen = reading->profile;
        hs_tally_choose(&chosen, reading->counts, shares[i]);
        size = hs_profile_measure(&chosen);
        json_array_append_new(rows, json_pack("{so so so}", "min_share", hs_json_count(shares[i]),
                                              "methods", hs_json_count(size.methods), "classes",
                                              hs_json_count(size.classes)));
    }
    json_object_set_new(facts, "shares", rows);
    return true;
}

const hs_reader hs_tally_reader = {
    .name = "tally",
    .title = "a tally of profiles",
    .recognise = recognise,
    .read = read_tally,
    .describe = describe,
};
