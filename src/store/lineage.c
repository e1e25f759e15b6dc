#include "store/lineage.h"

#include <inttypes.h>

#include "base/lines.h"
#include "base/sort.h"
#include "store/repository.h"
#include "store/revision.h"
#include "store/tree.h"

/* There is one such file in each of the target's folders of commits, so that a write changes
 * little. */
#define NOTES_FILE "runs"
#define CHANGESET_START HS_TEXT(" commit=")

hs_lineage hs_lineage_new(hs_arena *arena)
{
    return (hs_lineage){arena, {arena}};
}

hs_run_note *hs_lineage_find(hs_lineage *lineage, hs_text id)
{
    uint32_t number = hs_names_add(&lineage->ids, id);
    if (number == lineage->notes.count) {
        hs_run_note *note = HS_NEW(lineage->arena, hs_run_note, 1);
        note->id = id;
        note->revision = "";
        HS_PUSH(lineage->arena, &lineage->notes, note);
    }
    return lineage->notes.items[number];
}

/* The fields that describe the commit come last, and are read when they are needed. */
static hs_run_note parse(hs_arena *arena, hs_text line)
{
    hs_run_note note = {.line = line};
    line = hs_text_slice(line, 0, hs_text_search(line, CHANGESET_START));
    note.id = hs_text_cut(&line, ' ');
    note.revision = hs_text_copy(arena, hs_text_cut(&line, ' ')).data;
    while (line.size) {
        hs_text value = hs_text_cut(&line, ' '), key = hs_text_cut(&value, '=');
        note.is_partial = note.is_partial || hs_text_is(key, "partial");
        note.has_aged = note.has_aged || hs_text_is(key, "aged");
        note.has_followed = note.has_followed || hs_text_is(key, "followed");
        note.lacks_fresh = note.lacks_fresh || hs_text_is(key, "no-fresh");
        if (hs_text_is(key, "written"))
            hs_text_number(&note.written, value, 10);
        else if (hs_text_is(key, "sequence"))
            hs_text_number(&note.sequence, value, 10);
        else if (hs_text_is(key, "on"))
            note.built_on = value;
        else if (hs_text_is(key, "not"))
            note.ruled_out = value;
        else if (hs_text_is(key, "adopted"))
            note.adopted = value;
    }
    return note;
}

static bool is_sound(const hs_run_note *note)
{
    for (size_t i = 0; i < note->line.size; i++)
        if (note->line.data[i] < ' ' || note->line.data[i] > '~')
            return false;
    return note->id.size && hs_repository_is_id(note->revision);
}

hs_run_note *hs_lineage_add(hs_lineage *lineage, hs_text line)
{
    hs_run_note note = parse(lineage->arena, line);
    if (!is_sound(&note))
        return NULL;
    hs_run_note *known = hs_lineage_find(lineage, note.id);
    note.visit = known->visit;
    /* Two clones can make the same run. Every store keeps the same one of their lines. */
    if (note.written > known->written ||
        (note.written == known->written && hs_text_compare(note.line, known->line) > 0))
        *known = note;
    return known;
}

hs_run_notes hs_lineage_add_record(hs_lineage *lineage, const hs_record *record)
{
    hs_arena *arena = lineage->arena;
    hs_run_notes runs = {0};
    for (size_t i = 0; i < record->lineage.count; i++) {
        hs_run_note *note = hs_lineage_add(lineage, hs_text_of(record->lineage.items[i]));
        if (note)
            HS_PUSH(arena, &runs, note);
    }
    if (runs.count)
        return runs;
    for (size_t i = 0; i < lineage->notes.count; i++)
        if (strcmp(lineage->notes.items[i]->revision, record->revision) == 0)
            HS_PUSH(arena, &runs, lineage->notes.items[i]);
    hs_text id = hs_text_copy(arena, hs_revision_for_origin(record->revision));
    hs_run_note *unnoted = hs_lineage_find(lineage, id);
    HS_PUSH(arena, &runs, unnoted);
    return runs;
}

static void write_list(hs_buffer *out, const char *key, const hs_texts *items)
{
    for (size_t i = 0; i < items->count; i++)
        hs_buffer_format(out, "%s%.*s", i ? "," : key, HS_SHOW(items->items[i]));
}

const char *hs_lineage_make_note(hs_arena *arena, const char *revision, const char *digest,
                                 const hs_run_facts *facts, const char *changeset)
{
    hs_buffer note = {arena};
    uint64_t id = hs_hash(hs_text_of(revision), hs_hash(hs_text_of(digest), 0));
    for (size_t i = 0; i < facts->built_on.count; i++)
        id = hs_hash(facts->built_on.items[i], id);
    hs_buffer_format(&note, "%016" PRIx64 " %s%s%s", id, revision,
                     facts->is_partial ? " partial" : "", facts->has_aged ? " aged" : "");
    hs_buffer_string(&note, facts->has_followed ? " followed" : "");
    hs_buffer_string(&note, facts->lacks_fresh ? " no-fresh" : "");
    write_list(&note, " on=", &facts->built_on);
    write_list(&note, " not=", &facts->ruled_out);
    write_list(&note, " adopted=", &facts->adopted);
    hs_buffer_string(&note, changeset);
    return hs_buffer_finish(&note);
}

const char *hs_lineage_make_line(hs_arena *arena, const hs_record *record)
{
    size_t start = strcspn(record->note, " ") + 1 + strlen(record->revision);
    return hs_format(arena, "%.*s written=%" PRIu64 " sequence=%" PRIu64 "%s", (int)start,
                     record->note, record->written, record->sequence, record->note + start);
}

bool hs_lineage_is_whole(const hs_run_note *note)
{
    return hs_text_contains(note->line, CHANGESET_START);
}

hs_texts hs_lineage_lines(const hs_lineage *lineage)
{
    hs_texts lines = {0};
    for (size_t i = 0; i < lineage->notes.count; i++)
        if (lineage->notes.items[i]->line.size)
            HS_PUSH(lineage->arena, &lines, lineage->notes.items[i]->line);
    return lines;
}

static bool load_group(hs_bytes *out, hs_lineage *lineage, hs_store *store, const char *target,
                       hs_text group, hs_error *error)
{
    hs_arena *arena = lineage->arena;
    const char *path = hs_format(arena, "%s/%.*s/" NOTES_FILE, target, HS_SHOW(group));
    hs_file file;
    if (!store->backend->read(&file, store, arena, path, error))
        return false;
    /* A line that is lost or cut off costs only time: a record that it would show to be contained
     * is taken in again. */
    hs_text whole = hs_text_before_last(file.bytes, '\n');
    hs_lines lines = hs_lines_peek(whole, whole.size);
    for (hs_text line; hs_lines_next_filled(&line, &lines);)
        hs_lineage_add(lineage, line);
    *out = file.bytes;
    return true;
}

bool hs_lineage_load(hs_lineage *out, hs_store *store, const char *target, hs_error *error)
{
    hs_strings groups;
    hs_bytes content;
    if (!store->backend->list(&groups, store, out->arena, target, error))
        return false;
    for (size_t i = 0; i < groups.count; i++)
        if (hs_store_is_group(groups.items[i]) &&
            !load_group(&content, out, store, target, hs_text_of(groups.items[i]), error))
            return false;
    return true;
}

static hs_text group_of(hs_text line)
{
    hs_text_cut(&line, ' ');
    return hs_text_slice(line, 0, 2);
}

static int group_order(const void *a, const void *b)
{
    return hs_text_compare(group_of(*(const hs_text *)a), group_of(*(const hs_text *)b));
}

static hs_bytes spell(hs_lineage *lineage, const hs_names *kept)
{
    for (size_t i = 0; kept && i < lineage->notes.count; i++) {
        hs_run_note *note = lineage->notes.items[i];
        if (hs_names_find(kept, hs_text_of(note->revision)) == HS_NONE)
            note->line = hs_text_slice(note->line, 0, hs_text_search(note->line, CHANGESET_START));
    }
    hs_buffer text = {lineage->arena};
    hs_texts lines = hs_lineage_lines(lineage);
    HS_SORT_TEXTS(&lines);
    for (size_t i = 0; i < lines.count; i++)
        hs_buffer_line(&text, lines.items[i]);
    return hs_buffer_view(&text);
}

bool hs_lineage_edit(hs_edits *edits, hs_arena *arena, hs_store *store, const char *target,
                     hs_texts *lines, const hs_names *kept, hs_error *error)
{
    HS_SORT(lines, group_order);
    for (size_t i = 0; i < lines->count;) {
        hs_text group = group_of(lines->items[i]);
        hs_lineage notes = hs_lineage_new(arena);
        hs_bytes before;
        if (!load_group(&before, &notes, store, target, group, error))
            return false;
        while (i < lines->count && hs_text_equal(group_of(lines->items[i]), group))
            hs_lineage_add(&notes, lines->items[i++]);
        hs_bytes after = spell(&notes, kept);
        const char *name = hs_format(arena, "%.*s/" NOTES_FILE, HS_SHOW(group));
        if (!hs_text_equal(before, after))
            HS_PUSH(arena, edits, hs_edit_file(arena, target, name, after));
    }
    return true;
}
