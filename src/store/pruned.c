#include "store/pruned.h"

#include <inttypes.h>

#include "base/lines.h"
#include "base/sort.h"
#include "store/store.h"
#include "store/tree.h"

#define PRUNED_FILE "pruned"
#define DROPPED "dropped"
#define UNNEEDED "unneeded"

static void seal(hs_texts *lines)
{
    size_t kept = 0;
    HS_SORT_TEXTS(lines);
    for (size_t i = 0; i < lines->count; i++)
        if (kept == 0 || !hs_text_equal(lines->items[i], lines->items[kept - 1]))
            lines->items[kept++] = lines->items[i];
    lines->count = kept;
}

bool hs_pruned_read(hs_pruned *out, hs_arena *arena, hs_store *store, hs_error *error)
{
    const char *path = hs_format(arena, "%s/" PRUNED_FILE, out->target);
    hs_file file;
    hs_lines lines;
    if (!store->backend->read(&file, store, arena, path, error))
        return false;
    if (!hs_lines_open(&lines, &file, error)) {
        error->status = HS_IO;
        return hs_hint(error, "remove that file; the records that it lists may then come back");
    }
    for (hs_text line; hs_lines_next_filled(&line, &lines);)
        HS_PUSH(arena, &out->lines, line);
    seal(&out->lines);
    return true;
}

void hs_pruned_unite(hs_pruned *into, hs_arena *arena, const hs_pruned *from)
{
    for (size_t i = 0; i < from->lines.count; i++)
        HS_PUSH(arena, &into->lines, from->lines.items[i]);
    seal(&into->lines);
}

/* A line is "REVISION STAMP", or "REVISION dropped|unneeded SEQUENCE DIGEST,…". */
typedef struct removal {
    hs_text word; /* the second */
    uint64_t sequence;
    hs_text digests;
} removal;

/* Steps through the lines of one revision. *at starts as SIZE_MAX. */
static bool next_removal(removal *out, size_t *at, const hs_pruned *pruned, const char *revision)
{
    const hs_texts *lines = &pruned->lines;
    if (*at == SIZE_MAX)
        HS_BISECT(*at, 0, lines->count,
                  hs_text_compare(lines->items[*at], hs_text_of(revision)) < 0);
    hs_text line = *at < lines->count ? lines->items[(*at)++] : HS_TEXT("");
    if (!hs_text_is(hs_text_cut(&line, ' '), revision))
        return false;
    out->word = hs_text_cut(&line, ' ');
    if (!hs_text_number(&out->sequence, hs_text_cut(&line, ' '), 10))
        out->sequence = 0;
    out->digests = line;
    return true;
}

/* The same run made again after the prune has a higher sequence number. */
static bool is_earlier_state(const hs_record *record, const removal *line)
{
    for (size_t i = 0; i < record->runs.count; i++)
        if (!hs_text_contains(line->digests, hs_text_of(record->runs.items[i].digest)))
            return false;
    return record->sequence <= line->sequence;
}

/* Only its stamp can match a damaged record. */
bool hs_pruned_find_state(hs_pruned_state *out, const hs_pruned *pruned, hs_store *store,
                          const char *revision, const char *stamp, hs_error *error)
{
    hs_arena *scratch = hs_arena_new();
    hs_record *record = NULL;
    hs_pruned_state state = HS_NOT_PRUNED;
    bool has_stamp = false, done = true;
    size_t at = SIZE_MAX;
    for (removal line; done && next_removal(&line, &at, pruned, revision);) {
        hs_pruned_state said = hs_text_is(line.word, DROPPED)    ? HS_PRUNED_BY_NAME
                               : hs_text_is(line.word, UNNEEDED) ? HS_PRUNED_AS_UNNEEDED
                                                                 : HS_NOT_PRUNED;
        has_stamp = has_stamp || hs_text_is(line.word, stamp);
        if (said > state && !record)
            done = hs_store_peek(&record, store, scratch, pruned->target, revision, error);
        if (said > state && record && is_earlier_state(record, &line))
            state = said;
    }
    hs_arena_free(scratch);
    *out = state == HS_NOT_PRUNED && has_stamp ? HS_PRUNED_BY_NAME : state;
    return done;
}

uint64_t hs_pruned_find_sequence(const hs_pruned *pruned, const char *revision)
{
    uint64_t highest = 0;
    size_t at = SIZE_MAX;
    for (removal line; next_removal(&line, &at, pruned, revision);)
        highest = HS_MAX(highest, HS_MIN(line.sequence, INT64_MAX - 1));
    return highest;
}

hs_edit hs_pruned_edit(hs_arena *arena, const hs_pruned *pruned)
{
    hs_buffer text = {arena};
    for (size_t i = 0; i < pruned->lines.count; i++)
        hs_buffer_line(&text, pruned->lines.items[i]);
    return hs_edit_file(arena, pruned->target, PRUNED_FILE, hs_buffer_view(&text));
}

static bool add_runs(hs_pruned *pruned, hs_store *store, const char *revision, const char *word,
                     hs_error *error)
{
    hs_arena *scratch = hs_arena_new();
    hs_buffer line = {store->arena};
    hs_record *record;
    bool done = hs_store_peek(&record, store, scratch, pruned->target, revision, error);
    if (record) {
        hs_buffer_format(&line, "%s %s %" PRIu64, revision, word, record->sequence);
        for (size_t i = 0; i < record->runs.count; i++) {
            hs_buffer_char(&line, i ? ',' : ' ');
            hs_buffer_escape(&line, hs_text_of(record->runs.items[i].digest));
        }
        HS_PUSH(store->arena, &pruned->lines, hs_buffer_view(&line));
    }
    hs_arena_free(scratch);
    return done;
}

static bool plan_removal(hs_edits *edits, hs_store *store, const hs_removal *removed,
                         hs_error *error)
{
    hs_arena *arena = store->arena;
    hs_pruned pruned = {removed->target};
    if (removed->revisions.count == 0)
        return true;
    if (!hs_pruned_read(&pruned, arena, store, error))
        return false;
    for (size_t i = 0; i < removed->revisions.count; i++) {
        const char *revision = removed->revisions.items[i], *stamp;
        const char *path = hs_store_record_path(arena, removed->target, revision);
        if (!store->backend->stamp(&stamp, store, arena, path, error) ||
            !add_runs(&pruned, store, revision, removed->is_named ? DROPPED : UNNEEDED, error))
            return false;
        HS_PUSH(arena, &pruned.lines, hs_text_of(hs_format(arena, "%s %s", revision, stamp)));
        HS_PUSH(arena, edits, (hs_edit){HS_EDIT_REMOVE, path});
    }
    seal(&pruned.lines);
    HS_PUSH(arena, edits, hs_pruned_edit(arena, &pruned));
    return true;
}

bool hs_store_remove(hs_store *store, const hs_removal *removals, size_t count, hs_error *error)
{
    hs_edits edits = {0};
    bool is_outdated = false;
    for (size_t i = 0; i < count; i++)
        if (!plan_removal(&edits, store, &removals[i], error))
            return false;
    if (edits.count && !store->backend->apply(&is_outdated, store, &edits, "Prune", error))
        return false;
    /* There is no retry, because the removals were chosen for a tree that has since changed. */
    return !is_outdated ||
           hs_fail(error, HS_IO, "%s changed during the prune, so nothing was removed",
                   store->name) ||
           hs_hint(error, "run the command again");
}
