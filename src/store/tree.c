#include "store/tree.h"

#include <inttypes.h>

#include "store/name.h"
#include "store/parts.h"
#include "store/repository.h"

#define NAMED_FOLDER "named"

const char *hs_store_record_path(hs_arena *arena, const char *target, const char *revision)
{
    if (hs_repository_is_id(revision))
        return hs_format(arena, "%s/%.2s/%s", target, revision, revision + 2);
    return hs_format(arena, "%s/" NAMED_FOLDER "/%s", target, revision);
}

/* Skips names that hotset would not write, such as .DS_Store or "..", so that they never become
 * paths. */
bool hs_store_load_revisions(hs_strings *out, hs_store *store, const char *target, hs_error *error)
{
    hs_arena *arena = store->arena;
    hs_strings groups = {0}, names;
    *out = (hs_strings){0};
    if (hs_store_accepts_name(target) &&
        !store->backend->list(&groups, store, arena, target, error))
        return false;
    for (size_t g = 0; g < groups.count; g++) {
        const char *group = groups.items[g];
        bool is_named = strcmp(group, NAMED_FOLDER) == 0;
        if (!is_named && (strlen(group) != 2 || strspn(group, "0123456789abcdef") != 2))
            continue;
        if (!store->backend->list(&names, store, arena, hs_format(arena, "%s/%s", target, group),
                                  error))
            return false;
        for (size_t i = 0; i < names.count; i++) {
            const char *revision = hs_format(arena, "%s%s", is_named ? "" : group, names.items[i]);
            if (hs_store_accepts_name(revision) && hs_repository_is_id(revision) != is_named)
                HS_PUSH(arena, out, revision);
        }
    }
    HS_SORT(out, hs_strings_order);
    return true;
}

bool hs_store_load(hs_record **out, hs_store *store, hs_arena *arena, const char *target,
                   const char *revision, hs_record_depth depth, hs_error *error)
{
    *out = NULL;
    if (!hs_store_accepts_name(target) || !hs_store_accepts_name(revision))
        return true;
    const char *folder = hs_store_record_path(arena, target, revision);
    hs_record *record = hs_record_new(arena, target, revision);
    hs_file parts[HS_RECORD_PART_COUNT];
    size_t count = depth == HS_RECORD_WHOLE     ? HS_RECORD_PART_COUNT
                   : depth == HS_RECORD_CHANGES ? HS_RECORD_REFERENCE
                                                : 1;
    for (size_t i = 0; i < count; i++) {
        const char *path = hs_format(arena, "%s/%s", folder, hs_record_part_names[i]);
        if (!store->backend->read(&parts[i], store, arena, path, error))
            return false;
        if (parts[i].bytes.data || i == HS_RECORD_OUTLINE)
            continue;
        const char *stamp;
        if (!store->backend->stamp(&stamp, store, arena, folder, error))
            return false;
        if (!*stamp)
            return true;
        /* A newer format may have other files, and must be refused as what it is. */
        if (i > 0 && !hs_record_decode(record, parts, 1, error))
            return false;
        hs_error_set(error, HS_IO, "%s is missing", parts[i].path);
        return hs_record_fail_damaged(record, error);
    }
    if (!hs_record_decode(record, parts, count, error))
        return false;
    *out = record;
    return true;
}

typedef struct numbered {
    uint64_t sequence;
    const char *revision;
} numbered;

static int latest_first(const void *left, const void *right)
{
    const numbered *a = left, *b = right;
    return a->sequence != b->sequence ? HS_ORDER(b->sequence, a->sequence)
                                      : strcmp(b->revision, a->revision);
}

bool hs_store_load_latest(hs_strings *out, uint64_t *highest, hs_store *store, const char *target,
                          hs_error *error)
{
    if (!hs_store_load_revisions(out, store, target, error))
        return false;
    numbered *records = HS_NEW(store->arena, numbered, out->count);
    for (size_t i = 0; i < out->count; i++) {
        hs_arena *scratch = hs_arena_new();
        hs_record *record;
        bool done =
            hs_store_load(&record, store, scratch, target, out->items[i], HS_RECORD_SUMMARY, error);
        records[i] = (numbered){record ? record->sequence : 0, out->items[i]};
        hs_arena_free(scratch);
        if (!done)
            return false;
    }
    hs_sort(records, out->count, sizeof *records, latest_first);
    for (size_t i = 0; i < out->count; i++)
        out->items[i] = records[i].revision;
    *highest = out->count ? records[0].sequence : 0;
    return true;
}

/* The file only saves reading every record. If it is lost or damaged, the number is computed from
 * the records. */
bool hs_store_load_counter(uint64_t *out, hs_store *store, const char *target, hs_error *error)
{
    hs_file file;
    hs_strings all;
    const char *path = hs_format(store->arena, "%s/sequence", target);
    if (!store->backend->read(&file, store, store->arena, path, error))
        return false;
    bool is_sound = hs_text_ends(file.bytes, HS_TEXT("\n")) &&
                    hs_text_number(out, hs_text_cut(&file.bytes, '\n'), 10) && *out < INT64_MAX;
    return is_sound || hs_store_load_latest(&all, out, store, target, error);
}

hs_edit hs_edit_record(hs_arena *arena, const hs_record *record)
{
    hs_bytes *parts = HS_NEW(arena, hs_bytes, HS_RECORD_PART_COUNT);
    hs_record_encode(parts, arena, record);
    return (hs_edit){HS_EDIT_FOLDER, hs_store_record_path(arena, record->target, record->revision),
                     HS_RECORD_PART_COUNT, hs_record_part_names, parts};
}

hs_edit hs_edit_file(hs_arena *arena, const char *target, const char *name, hs_bytes content)
{
    hs_bytes *contents = HS_NEW(arena, hs_bytes, 1);
    *contents = content;
    return (hs_edit){HS_EDIT_FILE, hs_format(arena, "%s/%s", target, name), .contents = contents};
}

hs_edit hs_edit_counter(hs_arena *arena, const char *target, uint64_t counter)
{
    return hs_edit_file(arena, target, "sequence",
                        hs_text_of(hs_format(arena, "%" PRIu64 "\n", counter)));
}
