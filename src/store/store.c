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

static bool hold(hs_store *store, bool (*take)(hs_store *, hs_error *), hs_error *error)
{
    store->is_locked = store->is_locked || take(store, error);
    if (!store->is_locked)
        store->backend->unlock(store);
    return store->is_locked;
}

bool hs_store_lock(hs_store *store, hs_error *error)
{
    return hold(store, store->backend->lock, error);
}

bool hs_store_hold_still(hs_store *store, hs_error *error)
{
    return hold(store, store->backend->start_reading, error);
}

bool hs_store_is_untidy(const hs_store *store)
{
    return store->is_untidy;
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

/* Returns whether what was read stands. If not, a writer came between. */
static bool stop_reading(hs_store *store)
{
    if (store->is_locked)
        return true;
    store->backend->unlock(store);
    return !store->backend->was_disturbed || !store->backend->was_disturbed(store);
}

/* Sets `done` to the result of `reading`, a call that sees one state of the tree. */
#define READ(done, store, error, reading)                                                          \
    do                                                                                             \
        (done) = start_reading(store, error) && (reading);                                         \
    while (!stop_reading(store))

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
    bool done;
    READ(done, store, error, list_revisions(out, store, target, error));
    return done;
}

bool hs_store_list_targets(hs_strings *out, hs_store *store, hs_error *error)
{
    hs_strings names;
    *out = (hs_strings){0};
    bool done;
    READ(done, store, error, store->backend->list(&names, store, store->arena, "", error));
    if (!done)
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

bool hs_store_read(hs_record **out, hs_store *store, const char *target, const char *revision,
                   hs_record_depth depth, hs_error *error)
{
    return hs_store_read_into(out, store->arena, store, target, revision, depth, error);
}

bool hs_store_read_into(hs_record **out, hs_arena *arena, hs_store *store, const char *target,
                        const char *revision, hs_record_depth depth, hs_error *error)
{
    bool done;
    READ(done, store, error,
         hs_store_load(out, store, arena, hs_format(arena, "%s", target),
                       hs_format(arena, "%s", revision), depth, error));
    return done;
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

/* Lists all revisions, the latest first. */
static bool rank(hs_strings *out, uint64_t *highest, hs_store *store, const char *target,
                 hs_error *error)
{
    if (!list_revisions(out, store, target, error))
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

bool hs_store_list_latest(hs_strings *out, hs_store *store, const char *target, size_t most,
                          hs_error *error)
{
    uint64_t highest;
    bool done;
    READ(done, store, error, rank(out, &highest, store, target, error));
    if (!done)
        return false;
    out->count = HS_MIN(out->count, most);
    return true;
}

bool hs_store_find_latest(const char **out, hs_store *store, const char *target, hs_error *error)
{
    hs_strings latest;
    if (!hs_store_list_latest(&latest, store, target, 1, error))
        return false;
    *out = latest.count ? latest.items[0] : NULL;
    return true;
}

/* The file only saves reading every record, so one that is lost or damaged is worked out again. */
bool hs_store_load_counter(uint64_t *out, hs_store *store, const char *target, hs_error *error)
{
    hs_file file;
    hs_strings all;
    const char *path = hs_format(store->arena, "%s/sequence", target);
    if (!store->backend->read(&file, store, store->arena, path, error))
        return false;
    bool is_sound = hs_text_ends(file.bytes, HS_TEXT("\n")) &&
                    hs_text_number(out, hs_text_cut(&file.bytes, '\n'), 10) && *out < INT64_MAX;
    return is_sound || rank(&all, out, store, target, error);
}
