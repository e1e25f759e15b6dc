/* Writes records, and tries again if another writer has changed the tree meanwhile. */
#include "store/store.h"

#include <time.h>

#include "base/process.h"
#include "store/entries.h"
#include "store/lineage.h"
#include "store/parts.h"
#include "store/tree.h"

/* A longer reference is encoded only once the outputs have been freed. */
#define MOST_BYTES_AHEAD (16 * HS_MIB)

/* If the stored record has changed since the last try, unites it into `record`. *stamp is NULL on
 * the first try. */
static bool catch_up(hs_record *record, const char **stamp, hs_store *store, hs_error *error)
{
    hs_arena *arena = record->reference.arena;
    const char *before = *stamp;
    const char *path = hs_store_record_path(arena, record->target, record->revision);
    if (!store->backend->stamp(stamp, store, arena, path, error))
        return false;
    if (!before || strcmp(before, *stamp) == 0)
        return true;
    hs_record *theirs;
    return hs_store_load(&theirs, store, arena, record->target, record->revision, HS_RECORD_WHOLE,
                         error) &&
           (!theirs || hs_record_reconcile(record, theirs, error));
}

static bool check_readable(const hs_edit *record, hs_error *error)
{
    const char *excess = hs_json_find_excess(record->contents[HS_RECORD_JSON]);
    return !excess ||
           hs_fail(error, HS_IO, "the record %s has no room for another run: %s", record->path,
                   excess) ||
           hs_hint(error, "give many profiles to one run, or go on at another revision");
}

/* A store may be a build rule's output, whose bytes must not depend on the clock. */
static uint64_t milliseconds_now(void)
{
    const char *fixed = hs_process_variable("SOURCE_DATE_EPOCH");
    struct timespec now = {0};
    uint64_t seconds;
    if (fixed && hs_text_number(&seconds, hs_text_of(fixed), 10))
        return HS_MIN(seconds, UINT32_MAX) * 1000;
    (void)timespec_get(&now, TIME_UTC);
    return (uint64_t)HS_MAX(now.tv_sec, 0) * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

/* The record as it is stored: its last run's note has become a line. */
static hs_record with_line(hs_arena *arena, const hs_record *record, hs_texts *lines)
{
    hs_record stored = *record;
    stored.lineage = (hs_strings){0};
    for (size_t i = 0; i < record->lineage.count; i++)
        HS_PUSH(arena, &stored.lineage, record->lineage.items[i]);
    if (record->note) {
        const char *line = hs_lineage_make_line(arena, record);
        HS_PUSH(arena, &stored.lineage, line);
        HS_PUSH(arena, lines, hs_text_of(line));
    }
    return stored;
}

/* Numbers and writes all the records that have the same target as records[0]. */
static bool plan_target(hs_edits *edits, hs_arena *arena, hs_store *store,
                        hs_record *const *records, size_t count, hs_error *error)
{
    const char *target = records[0]->target;
    hs_counters before, after;
    hs_texts lines = {0};
    if (!hs_store_load_counters(&before, store, target, error))
        return false;
    after = before;
    for (size_t i = 0; i < count; i++) {
        if (strcmp(records[i]->target, target) != 0)
            continue;
        records[i]->sequence = ++after.sequence;
        /* It is later than all that the store has, even if another machine's clock is ahead. */
        uint64_t now = milliseconds_now();
        records[i]->written = after.written = HS_MAX(now, after.written + 1);
        hs_record stored = with_line(arena, records[i], &lines);
        HS_PUSH(arena, edits, hs_edit_record(arena, store, &stored));
        if (!check_readable(&edits->items[edits->count - 1], error))
            return false;
    }
    hs_edit_counters(edits, arena, target, before, after);
    return hs_lineage_edit(edits, arena, store, target, &lines, NULL, error);
}

static bool try_write(bool *is_outdated, hs_store *store, hs_arena *arena,
                      hs_record *const *records, const char **stamps, size_t count, hs_error *error)
{
    hs_edits edits = {0};
    hs_names targets = {.arena = arena};
    for (size_t i = 0; i < count; i++)
        if (!catch_up(records[i], &stamps[i], store, error))
            return false;
    for (size_t i = 0; i < count; i++) {
        size_t known = targets.texts.count;
        if (hs_names_add(&targets, hs_text_of(records[i]->target)) == known &&
            !plan_target(&edits, arena, store, records + i, count - i, error))
            return false;
    }
    const char *summary =
        count == 1 ? hs_format(arena, "Record %s at %s", records[0]->target, records[0]->revision)
                   : hs_format(arena, "Write %zu records", count);
    return store->backend->apply(is_outdated, store, &edits, summary, error);
}

void hs_store_expect(hs_store *store, hs_bytes content)
{
    if (store->backend->expect)
        store->backend->expect(store, content);
}

hs_bytes hs_store_expect_reference(hs_store *store, const hs_profile *reference)
{
    hs_buffer text = {store->arena};
    if (store->backend->expect && hs_profile_guess_text_size(reference) <= MOST_BYTES_AHEAD)
        hs_entries_write(&text, reference);
    hs_store_expect(store, hs_buffer_view(&text));
    return hs_buffer_view(&text);
}

bool hs_store_write(hs_store *store, hs_record *const *records, size_t count, hs_error *error)
{
    for (size_t i = 0; i < count; i++)
        if (!hs_store_accepts_name(records[i]->target) ||
            !hs_store_accepts_name(records[i]->revision))
            return hs_fail(error, HS_USAGE, "\"%s\" at \"%s\" cannot name a record",
                           records[i]->target, records[i]->revision);
    const char **stamps = HS_NEW(store->arena, const char *, count);
    bool is_outdated = count > 0;
    for (unsigned attempt = 0; is_outdated; attempt++) {
        if (attempt == HS_STORE_ATTEMPTS)
            return hs_store_fail_busy(store, error);
        hs_arena *scratch = hs_arena_new();
        bool done = try_write(&is_outdated, store, scratch, records, stamps, count, error);
        hs_arena_free(scratch);
        if (!done)
            return false;
    }
    return true;
}
