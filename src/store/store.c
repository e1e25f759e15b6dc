/* The layout of the tree, and reading records from it. */
#include "store/backend.h"

#include "store/parts.h"

#define NAMED_FOLDER "named"
#define NAME_START "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

bool hs_store_accepts_name(const char *name)
{
    size_t size = strlen(name);
    return strspn(name, NAME_START) > 0 && strspn(name, NAME_START "._-") == size &&
           size <= HS_MAX_STORE_NAME_BYTES;
}

const char *hs_store_record_path(hs_arena *arena, const char *target, const char *revision)
{
    if (hs_repository_is_id(revision))
        return hs_format(arena, "%s/%.2s/%s", target, revision, revision + 2);
    return hs_format(arena, "%s/" NAMED_FOLDER "/%s", target, revision);
}

bool hs_store_lock(hs_store *store, hs_error *error)
{
    store->is_locked = store->is_locked || store->backend->lock(store, error);
    return store->is_locked;
}

void hs_store_unlock(hs_store *store)
{
    if (store->is_locked)
        store->backend->unlock(store);
    store->is_locked = false;
}

static bool start_reading(hs_store *store, hs_error *error)
{
    return store->is_locked || store->backend->start_reading(store, error);
}

/* Returns `done`. */
static bool stop_reading(hs_store *store, bool done)
{
    if (!store->is_locked)
        store->backend->stop_reading(store);
    return done;
}

/* Names that hotset would not write, such as .DS_Store or "..", never become paths. */
static bool list_revisions(hs_strings *out, hs_store *store, const char *target, hs_error *error)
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

bool hs_store_list_revisions(hs_strings *out, hs_store *store, const char *target, hs_error *error)
{
    return start_reading(store, error) &&
           stop_reading(store, list_revisions(out, store, target, error));
}

bool hs_store_list_targets(hs_strings *out, hs_store *store, hs_error *error)
{
    hs_strings names;
    *out = (hs_strings){0};
    if (!start_reading(store, error) ||
        !stop_reading(store, store->backend->list(&names, store, store->arena, "", error)))
        return false;
    for (size_t i = 0; i < names.count; i++)
        if (hs_store_accepts_name(names.items[i]))
            HS_PUSH(store->arena, out, names.items[i]);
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
    for (size_t i = 0; i < (depth == HS_RECORD_WHOLE ? HS_RECORD_PART_COUNT : 1); i++) {
        const char *path = hs_format(arena, "%s/%s", folder, hs_record_part_names[i]);
        if (!store->backend->read(&parts[i], store, arena, path, error))
            return false;
        if (parts[i].bytes.data)
            continue;
        hs_strings others;
        if (!store->backend->list(&others, store, arena, folder, error))
            return false;
        if (others.count == 0)
            return true;
        /* A newer format may have other files, and must be refused as what it is. */
        if (i > 0 && !hs_record_decode_summary(record, parts, error))
            return false;
        hs_error_set(error, HS_IO, "%s is missing", parts[i].path);
        return hs_record_fail_damaged(record, error);
    }
    if (!(depth == HS_RECORD_WHOLE ? hs_record_decode(record, parts, error)
                                   : hs_record_decode_summary(record, parts, error)))
        return false;
    *out = record;
    return true;
}

bool hs_store_read(hs_record **out, hs_store *store, const char *target, const char *revision,
                   hs_record_depth depth, hs_error *error)
{
    hs_arena *arena = store->arena;
    return start_reading(store, error) &&
           stop_reading(store, hs_store_load(out, store, arena, hs_format(arena, "%s", target),
                                             hs_format(arena, "%s", revision), depth, error));
}

static bool find_latest(const char **out, uint64_t *highest, hs_store *store, const char *target,
                        hs_error *error)
{
    hs_strings revisions;
    bool done = list_revisions(&revisions, store, target, error);
    *out = NULL;
    *highest = 0;
    for (size_t i = 0; done && i < revisions.count; i++) {
        hs_arena *scratch = hs_arena_new();
        hs_record *record;
        done = hs_store_load(&record, store, scratch, target, revisions.items[i], HS_RECORD_SUMMARY,
                             error);
        if (record && record->sequence >= *highest) {
            *highest = record->sequence;
            *out = revisions.items[i];
        }
        hs_arena_free(scratch);
    }
    return done;
}

bool hs_store_find_latest(const char **out, hs_store *store, const char *target, hs_error *error)
{
    uint64_t highest;
    return start_reading(store, error) &&
           stop_reading(store, find_latest(out, &highest, store, target, error));
}

/* The file only saves reading every record, so one that is lost or damaged is worked out again. */
bool hs_store_load_counter(uint64_t *out, hs_store *store, const char *target, hs_error *error)
{
    hs_file file;
    const char *latest, *path = hs_format(store->arena, "%s/sequence", target);
    if (!store->backend->read(&file, store, store->arena, path, error))
        return false;
    bool is_sound = hs_text_ends(file.bytes, HS_TEXT("\n")) &&
                    hs_text_number(out, hs_text_cut(&file.bytes, '\n'), 10) && *out < INT64_MAX;
    return is_sound || find_latest(&latest, out, store, target, error);
}
