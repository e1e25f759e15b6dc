#include "store/tree.h"

#include <inttypes.h>

#include "base/sort.h"
#include "store/name.h"
#include "store/packed.h"
#include "store/parts.h"
#include "store/repository.h"

#define NAMED_FOLDER "named"
#define SEQUENCE_FILE "sequence"
#define WRITTEN_FILE "written"

bool hs_store_is_group(const char *name)
{
    return strlen(name) == 2 && strspn(name, "0123456789abcdef") == 2;
}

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
        if (!is_named && !hs_store_is_group(group))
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

/* Reads the plain file, or else the gzipped one. If both are missing, `out` names the plain one. */
static bool read_part(hs_file *out, hs_store *store, hs_arena *arena, const char *folder,
                      hs_record_part part, hs_error *error)
{
    const char *path = hs_format(arena, "%s/%s", folder, hs_record_part_names[part]);
    hs_file packed;
    if (!store->backend->read(out, store, arena, path, error))
        return false;
    if (out->bytes.data || part == HS_RECORD_JSON)
        return true;
    path = hs_format(arena, "%s" HS_PACKED_SUFFIX, path);
    if (!store->backend->read(&packed, store, arena, path, error))
        return false;
    if (packed.bytes.data)
        *out = packed;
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
        if (i == HS_RECORD_OUTLINE)
            record->outline_arena = hs_arena_child(arena);
        if (!read_part(&parts[i], store, hs_record_arena_of(record, (hs_record_part)i), folder,
                       (hs_record_part)i, error))
            return false;
        if (parts[i].bytes.data || hs_record_part_is_optional((hs_record_part)i))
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

bool hs_store_peek(hs_record **out, hs_store *store, hs_arena *arena, const char *target,
                   const char *revision, hs_error *error)
{
    const char *folder = hs_store_record_path(arena, target, revision);
    hs_record *record = hs_record_new(arena, target, revision);
    hs_file summary;
    *out = NULL;
    if (!read_part(&summary, store, arena, folder, HS_RECORD_JSON, error))
        return store->can_lose_files;
    if (summary.bytes.data && hs_record_decode(record, &summary, 1, &(hs_error){0}))
        *out = record;
    return true;
}

bool hs_store_load_counters_of(hs_counters *out, hs_store *store, const char *target,
                               const char *revision, hs_error *error)
{
    hs_arena *scratch = hs_arena_new();
    hs_record *record;
    bool done = hs_store_load(&record, store, scratch, target, revision, HS_RECORD_SUMMARY, error);
    *out = record ? (hs_counters){record->sequence, record->written} : (hs_counters){0};
    hs_arena_free(scratch);
    return done;
}

/* *out is 0 if the file is missing or damaged. */
static bool load_number(uint64_t *out, hs_store *store, const char *target, const char *name,
                        hs_error *error)
{
    const char *path = hs_format(store->arena, "%s/%s", target, name);
    hs_file file;
    if (!store->backend->read(&file, store, store->arena, path, error))
        return false;
    if (!hs_text_ends(file.bytes, HS_TEXT("\n")) ||
        !hs_text_number(out, hs_text_cut(&file.bytes, '\n'), 10) || *out >= INT64_MAX)
        *out = 0;
    return true;
}

/* The files only save reading every record. Without a sequence number, the records are read. */
bool hs_store_load_counters(hs_counters *out, hs_store *store, const char *target, hs_error *error)
{
    hs_strings revisions = {0};
    if (!load_number(&out->sequence, store, target, SEQUENCE_FILE, error) ||
        !load_number(&out->written, store, target, WRITTEN_FILE, error) ||
        (!out->sequence && !hs_store_load_revisions(&revisions, store, target, error)))
        return false;
    for (size_t i = 0; i < revisions.count; i++) {
        hs_counters its;
        if (!hs_store_load_counters_of(&its, store, target, revisions.items[i], error))
            return false;
        *out = hs_counters_max(*out, its);
    }
    return true;
}

hs_edit hs_edit_record(hs_arena *arena, const hs_store *store, const hs_record *record)
{
    hs_record_files *files = HS_NEW(arena, hs_record_files, 1);
    hs_record_encode(files, arena, record, store->compresses);
    return (hs_edit){HS_EDIT_FOLDER, hs_store_record_path(arena, record->target, record->revision),
                     files->count, files->names, files->contents};
}

hs_edit hs_edit_file(hs_arena *arena, const char *target, const char *name, hs_bytes content)
{
    hs_bytes *contents = HS_NEW(arena, hs_bytes, 1);
    *contents = content;
    return (hs_edit){HS_EDIT_FILE, hs_format(arena, "%s/%s", target, name), .contents = contents};
}

static hs_edit edit_number(hs_arena *arena, const char *target, const char *name, uint64_t number)
{
    return hs_edit_file(arena, target, name, hs_text_of(hs_format(arena, "%" PRIu64 "\n", number)));
}

void hs_edit_counters(hs_edits *edits, hs_arena *arena, const char *target, hs_counters from,
                      hs_counters to)
{
    if (to.sequence > from.sequence)
        HS_PUSH(arena, edits, edit_number(arena, target, SEQUENCE_FILE, to.sequence));
    if (to.written > from.written)
        HS_PUSH(arena, edits, edit_number(arena, target, WRITTEN_FILE, to.written));
}
