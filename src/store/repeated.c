#include "store/repeated.h"

#include "base/outputs.h"
#include "store/backend.h"

/* Targets may differ only in case, so the name has a digest of the target. */
static const char *path_of(const hs_store *store, const hs_record *record)
{
    return hs_format(store->arena, "%srepeated-%.16s", store->local_prefix,
                     hs_digest_of(hs_text_of(record->target)).hex);
}

/* It has the number of runs, so that one more run outdates it. */
static hs_text spell(hs_arena *arena, const hs_record *record, const hs_run *run)
{
    return hs_text_of(
        hs_format(arena, "%s %s %zu\n", record->revision, run->digest, record->runs.count));
}

static const hs_run *last_run(const hs_record *record)
{
    return record->runs.count ? &record->runs.items[record->runs.count - 1] : NULL;
}

void hs_repeated_note(hs_store *store, const hs_record *record, const hs_run *run)
{
    const char *path = path_of(store, record);
    hs_error error;
    if (run != hs_repeated_find(store, record) &&
        !(run == last_run(record)
              ? hs_file_remove(store->arena, path, &error)
              : hs_output_write(path, spell(store->arena, record, run), &error)))
        hs_warn("`hotset report` will not open at this run: %s", error.message);
}

const hs_run *hs_repeated_find(hs_store *store, const hs_record *record)
{
    hs_file note;
    if (record->runs.count > 1 &&
        hs_file_read_copy(&note, store->arena, path_of(store, record), &(hs_error){0}))
        for (size_t i = 0; i < record->runs.count; i++)
            if (hs_text_equal(note.bytes, spell(store->arena, record, &record->runs.items[i])))
                return &record->runs.items[i];
    return last_run(record);
}
