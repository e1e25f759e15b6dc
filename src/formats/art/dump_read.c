/* The outline of a dump: its profiles, their entries and each entry's lists. A line is told by what
 * it says and not by its indentation, which pasting loses. */
#include "formats/art/dump_read.h"

#include "base/lines.h"
#include "formats/art/dump_items.h"
#include "formats/art/naming.h"
#include "formats/dex/descriptor.h"

#define CUT_OFF "the file seems cut off"

enum { RECOGNISED_BYTES = 4096 };

typedef enum place {
    IN_BANNER, /* or in the list of dex files below the first */
    IN_PROFILE,
    IN_EXTRAS,
    IN_ENTRY,
    AT_END, /* of an entry, which may have more classes, or of an empty profile */
} place;

typedef struct reader {
    hs_lines lines;
    place place;
    size_t entry_count;
    hs_art_dump_entry entry;
} reader;

static const hs_art_dump_list lists[] = {
    {"methods:", HS_METHOD, HS_HOT}, /* before Android 8.1 */
    {"hot methods:", HS_METHOD, HS_HOT},
    {"startup methods:", HS_METHOD, HS_STARTUP},
    {"post startup methods:", HS_METHOD, HS_POST_STARTUP},
    {"classes:", HS_CLASS},
    {"classes-no-preload:", HS_CLASS, .is_no_preload = true},
};

bool hs_art_dump_recognise(hs_bytes bytes)
{
    hs_lines lines = hs_lines_peek(bytes, RECOGNISED_BYTES);
    hs_text line;
    return hs_lines_next_filled(&line, &lines) && hs_art_dump_is_banner(line);
}

static uint32_t find_in_app(const hs_app *app, const hs_art_dump_heading *heading)
{
    for (uint32_t i = 0; heading->has_checksum && i < app->dexes.count; i++)
        if (hs_app_dex_has_checksum(&app->dexes.items[i], heading->dex.checksum))
            return i;
    return HS_NONE;
}

static bool starts_profile(hs_text line)
{
    return hs_text_starts(line, HS_TEXT("ProfileInfo:")) ||
           hs_text_starts(line, HS_TEXT("ProfileInfo ["));
}

/* Before Android 12 a receiver may be of a dex file that the profile lists only later. */
static void list_positions(reader *read)
{
    hs_art_dump_entry *entry = &read->entry;
    hs_lines ahead = read->lines;
    hs_art_dump_heading heading;
    for (hs_text line; entry->positions.count < HS_ART_MOST_DEXES &&
                       hs_lines_next_code(&line, &ahead) && !starts_profile(line);)
        if (hs_art_dump_is_heading(line) && hs_art_dump_read_heading(&heading, line))
            HS_PUSH(entry->name.arena, &entry->positions, find_in_app(entry->app, &heading));
}

static const char *start_profile(reader *read, hs_text line)
{
    hs_text version = hs_text_from(line, strlen("ProfileInfo"));
    bool is_empty = hs_text_is(version, ": empty");
    read->place = is_empty ? AT_END : IN_PROFILE;
    read->entry.extras = (hs_names){read->entry.name.arena};
    read->entry.positions.count = 0;
    if (hs_text_is(version, ":") || hs_text_is(version, " [010]") || hs_text_is(version, " [012]"))
        list_positions(read);
    else if (!is_empty && !hs_text_is(version, " [015]") && !hs_text_is(version, " [016]"))
        return "the profile has a version that hotset does not know";
    return NULL;
}

static const char *start_entry(reader *read, hs_text line)
{
    hs_art_dump_entry *entry = &read->entry;
    const hs_art_dex *stated = &entry->heading.dex;
    if (++read->entry_count > HS_ART_MOST_DEXES)
        return "the dump lists more than the limit of 65,534 dex files";
    if (!hs_art_dump_read_heading(&entry->heading, line))
        return "the line of a dex file is malformed";
    read->place = IN_ENTRY;
    entry->names = NULL;
    entry->position = find_in_app(entry->app, &entry->heading);
    for (size_t i = 0; i < entry->numbered.word_count; i++)
        entry->numbered.words[i] = 0;
    if (entry->position == HS_NONE)
        return NULL;
    hs_names_add(&entry->out->matched_apks, hs_art_apk_of(stated->key));
    hs_art_dex own = hs_art_dex_of(&entry->app->dexes.items[entry->position]);
    bool agrees = (!stated->type_count || stated->type_count == own.type_count) &&
                  (!stated->method_count || stated->method_count == own.method_count);
    return agrees ? NULL
                  : "this dex file and the app's have one checksum but two numbers of types or "
                    "methods";
}

/* Android 7 prints a dex file's key and nothing else. */
static bool starts_entry(const reader *read, hs_text line)
{
    hs_lines ahead = read->lines;
    hs_text next;
    return hs_art_dump_is_heading(line) ||
           (read->place != IN_ENTRY && hs_lines_next_code(&next, &ahead) &&
            hs_text_starts(next, hs_text_of(lists[0].label)));
}

/* Receivers refer to them by position, so a repeat would shift the rest. */
static const char *add_extra(hs_names *extras, hs_text line)
{
    size_t count = extras->texts.count;
    bool is_new = hs_names_add(extras, hs_name_to_mutf8(extras->arena, line)) == count;
    return is_new && hs_descriptor_is_valid(line) ? NULL
                                                  : "an extra descriptor is invalid or repeated";
}

static const char *read_content(reader *read, hs_text line)
{
    hs_art_dump_entry *entry = &read->entry;
    for (const hs_art_dump_list *list = lists; list < lists + HS_COUNT(lists); list++) {
        if (!hs_text_skip(&line, hs_text_of(list->label)))
            continue;
        if (read->place != IN_ENTRY && !entry->list)
            return "this list belongs to no dex file";
        entry->list = list;
        read->place = list->kind == HS_CLASS ? AT_END : IN_ENTRY;
        return hs_art_dump_add_indices(entry, line);
    }
    if (entry->list)
        return hs_art_dump_add_name(entry, line);
    if (read->place == IN_EXTRAS)
        return add_extra(&entry->extras, line);
    if (read->place == IN_PROFILE && hs_text_is(line, "extra descriptors:"))
        read->place = IN_EXTRAS;
    else if (read->place == IN_PROFILE && hs_text_is(line, "-empty-"))
        read->place = AT_END;
    else if (read->place != IN_BANNER || !hs_text_contains(line, HS_TEXT(" [checksum=")))
        return "this line belongs to no list";
    return NULL;
}

static const char *read_line(reader *read, hs_text line)
{
    bool is_banner = hs_art_dump_is_banner(line), is_profile = starts_profile(line);
    if (!is_banner && !is_profile && !starts_entry(read, line))
        return read_content(read, line);
    if (read->place == IN_ENTRY)
        return "the dex file above has no list of classes: it seems cut off";
    if (!is_banner && !is_profile && read->place == IN_BANNER)
        return "this dex file belongs to no profile";
    read->entry.list = NULL;
    if (!is_banner)
        return is_profile ? start_profile(read, line) : start_entry(read, line);
    read->place = IN_BANNER;
    return NULL;
}

bool hs_art_dump_read(hs_art_dumped *out, hs_arena *arena, const hs_file *file, const hs_app *app,
                      hs_error *error)
{
    *out = (hs_art_dumped){hs_art_profile_of_app(arena, app), {arena}};
    reader read = {.entry = {out, app, {arena}}};
    if (!hs_lines_open(&read.lines, file, error))
        return false;
    for (hs_text line; hs_lines_next_code(&line, &read.lines);) {
        const char *cause = read_line(&read, line);
        if (!cause)
            continue;
        bool ends_file = line.data + line.size == file->bytes.data + file->bytes.size;
        hs_error_set(error, HS_BAD_INPUT, "%s:%zu: %s", file->path, read.lines.number,
                     hs_line_explain(line, ends_file ? CUT_OFF : cause));
        hs_error_set_detail(error, "%.*s", HS_SHOW(hs_text_slice(line, 0, 200)));
        return false;
    }
    if (read.place != AT_END)
        return hs_fail(error, HS_BAD_INPUT, "%s:%zu: " CUT_OFF, file->path, read.lines.number);
    hs_art_settle(&out->adopted);
    for (size_t i = 0; i < out->named.count; i++)
        hs_profile_seal(&out->named.items[i].names);
    return true;
}
