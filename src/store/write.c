/* Writes records, and tries again if another writer has changed the tree meanwhile. */
#include "store/store.h"

#include "store/parts.h"
#include "store/tree.h"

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
           (!theirs || hs_record_unite(record, theirs, error));
}

/* Gives sequence numbers to all the records that have the same target as records[0]. */
static bool number(hs_edits *edits, hs_arena *arena, hs_store *store, hs_record *const *records,
                   size_t count, hs_error *error)
{
    const char *target = records[0]->target;
    uint64_t counter;
    if (!hs_store_load_counter(&counter, store, target, error))
        return false;
    for (size_t i = 0; i < count; i++)
        if (strcmp(records[i]->target, target) == 0)
            records[i]->sequence = ++counter;
    HS_PUSH(arena, edits, hs_edit_counter(arena, target, counter));
    return true;
}

static bool check_readable(const hs_edit *record, hs_error *error)
{
    const char *excess = hs_json_find_excess(record->contents[HS_RECORD_JSON]);
    return !excess ||
           hs_fail(error, HS_IO, "the record %s has no room for another run: %s", record->path,
                   excess) ||
           hs_hint(error, "give many profiles to one run, or go on at another revision");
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
            !number(&edits, arena, store, records + i, count - i, error))
            return false;
        HS_PUSH(arena, &edits, hs_edit_record(arena, records[i]));
        if (!check_readable(&edits.items[edits.count - 1], error))
            return false;
    }
    const char *summary =
        count == 1 ? hs_format(arena, "Record %s at %s", records[0]->target, records[0]->revision)
                   : hs_format(arena, "Write %zu records", count);
    return store->backend->apply(is_outdated, store, &edits, summary, error);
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
