#include "store/folder_names.h"

#include "store/name.h"

#define NAMED_FOLDER "named"
#define PRUNED_FILE "pruned"
#define UNKNOWN_SIZE SIZE_MAX

typedef struct hs_folder_listing {
    hs_names exact, folded;
    uint64_t listed_at, checked_at; /* values of `reading` */
    size_t pruned_size;             /* when it was listed */
} listing;

void hs_folder_names_start_reading(hs_folder_names *names)
{
    names->reading++;
}

void hs_folder_names_forget(hs_folder_names *names)
{
    if (names->arena)
        hs_arena_free(names->arena);
    *names = (hs_folder_names){names->root, names->journal};
}

static const char *join(hs_arena *arena, const char *parent, const char *name)
{
    return *parent && *name ? hs_format(arena, "%s/%s", parent, name) : *name ? name : parent;
}

static bool has(const hs_names *set, const char *name)
{
    return hs_names_find(set, hs_text_of(name)) != HS_NONE;
}

static void add(listing *siblings, const char *folder)
{
    hs_names_add_copy(&siblings->exact, hs_text_of(folder));
    hs_names_add(&siblings->folded, hs_text_of(hs_store_fold_name(siblings->folded.arena, folder)));
}

/* The size of the target's list of pruned records, which grows whenever a record is removed. At the
 * root it is 0, since no target is ever removed. */
static size_t pruned_size(const hs_folder_names *names, const char *parent)
{
    if (!*parent)
        return 0;
    hs_arena *scratch = hs_arena_new();
    hs_text target = hs_text_before_last(hs_text_of(parent), '/');
    const char *path = hs_journal_locate(names->journal, scratch, names->root,
                                         hs_format(scratch, "%.*s/" PRUNED_FILE, HS_SHOW(target)));
    hs_file_kind kind = path ? hs_file_kind_of(path) : HS_FILE_MISSING;
    hs_file file = {0};
    hs_error ignored;
    bool is_known = kind == HS_FILE_MISSING ||
                    (kind == HS_FILE_REGULAR && hs_file_read(&file, scratch, path, &ignored));
    hs_arena_free(scratch);
    return is_known ? file.bytes.size : UNKNOWN_SIZE;
}

/* A reader takes the lock anew for each record, and cannot afford a listing each time. One from an
 * earlier lock may lack new names, but is right about those that it has until one is removed. */
static bool can_answer(listing *siblings, const hs_folder_names *names, const char *parent,
                       const char *name, const char *escaped)
{
    if (siblings->listed_at == names->reading)
        return true;
    if (!has(&siblings->exact, name) && !has(&siblings->exact, escaped))
        return false;
    if (siblings->checked_at != names->reading && siblings->pruned_size != UNKNOWN_SIZE &&
        siblings->pruned_size == pruned_size(names, parent))
        siblings->checked_at = names->reading;
    return siblings->checked_at == names->reading;
}

static bool list_siblings(listing **out, hs_folder_names *names, const char *parent,
                          hs_error *error)
{
    if (!names->arena)
        names->parents.arena = names->arena = hs_arena_new();
    hs_arena *arena = names->arena;
    hs_strings present;
    *out = HS_NEW(arena, listing, 1);
    **out = (listing){{arena}, {arena}, names->reading, names->reading, pruned_size(names, parent)};
    if (!hs_journal_list(&present, names->journal, arena, names->root, parent, error))
        return false;
    for (size_t i = 0; i < present.count; i++)
        add(*out, present.items[i]);
    hs_names_add_copy(&names->parents, hs_text_of(parent));
    HS_PUSH(arena, &names->listings, *out);
    return true;
}

/* A listing of `parent` that is right about the name. */
static bool find_siblings(listing **out, hs_folder_names *names, const char *parent,
                          const char *name, const char *escaped, hs_error *error)
{
    uint32_t number = hs_names_find(&names->parents, hs_text_of(parent));
    if (number != HS_NONE) {
        *out = names->listings.items[number];
        if (can_answer(*out, names, parent, name, escaped))
            return true;
        hs_folder_names_forget(names);
    }
    return list_siblings(out, names, parent, error);
}

/* Goes on from *place to the folder of `name` in it, or to NULL. */
static bool enter(const char **place, hs_folder_names *names, hs_arena *arena, const char *name,
                  bool chooses, hs_error *error)
{
    const char *escaped = hs_store_escape_name(arena, name), *folder = NULL;
    listing *siblings;
    if (!find_siblings(&siblings, names, *place, name, escaped, error))
        return false;
    bool has_plain = has(&siblings->exact, name), has_escaped = has(&siblings->exact, escaped);
    if (has_plain && has_escaped) { /* an empty folder must not hide the records */
        hs_strings inside;
        if (!hs_journal_list(&inside, names->journal, arena, names->root, join(arena, *place, name),
                             error))
            return false;
        has_plain = inside.count > 0;
    }
    if (has_plain || has_escaped) {
        folder = has_plain ? name : escaped;
    } else if (chooses) {
        bool is_taken = has(&siblings->folded, hs_store_fold_name(arena, name));
        folder = is_taken || hs_store_name_is_reserved(arena, name) ? escaped : name;
        add(siblings, folder);
    }
    *place = folder ? join(arena, *place, folder) : NULL;
    return true;
}

/* Users choose two names, in TARGET/named/NAME. All others are fixed, or hexadecimal digits. */
static bool resolve(const char **place, hs_folder_names *names, hs_arena *arena, const char *path,
                    bool chooses, hs_error *error)
{
    hs_text rest = hs_text_of(path);
    *place = "";
    if (rest.size && !enter(place, names, arena, hs_text_copy(arena, hs_text_cut(&rest, '/')).data,
                            chooses, error))
        return false;
    if (*place && hs_text_skip(&rest, HS_TEXT(NAMED_FOLDER "/"))) {
        const char *revision = hs_text_copy(arena, hs_text_cut(&rest, '/')).data;
        *place = join(arena, *place, NAMED_FOLDER);
        if (!enter(place, names, arena, revision, chooses, error))
            return false;
    }
    if (*place)
        *place = join(arena, *place, hs_text_copy(arena, rest).data);
    return true;
}

bool hs_folder_names_find(const char **place, hs_folder_names *names, hs_arena *arena,
                          const char *path, hs_error *error)
{
    return resolve(place, names, arena, path, false, error);
}

bool hs_folder_names_choose(const char **place, hs_folder_names *names, hs_arena *arena,
                            const char *path, hs_error *error)
{
    return resolve(place, names, arena, path, true, error);
}

bool hs_folder_names_list(hs_strings *out, hs_folder_names *names, hs_arena *arena,
                          const char *path, hs_error *error)
{
    const char *place;
    hs_strings present = {0};
    if (!hs_folder_names_find(&place, names, arena, path, error) ||
        (place && !hs_journal_list(&present, names->journal, arena, names->root, place, error)))
        return false;
    hs_text below_target = hs_text_of(path);
    hs_text_cut(&below_target, '/');
    bool is_root = !*path, has_escapes = is_root || hs_text_is(below_target, NAMED_FOLDER);
    hs_names seen = {arena};
    *out = (hs_strings){0};
    for (size_t i = 0; i < present.count; i++) {
        const char *name = present.items[i];
        /* At the root, a file such as a README is no target. */
        if (is_root && hs_file_kind_of(hs_journal_locate(names->journal, arena, names->root,
                                                         name)) == HS_FILE_REGULAR)
            continue;
        name = has_escapes ? hs_store_unescape_name(arena, name) : name;
        if (hs_names_add(&seen, hs_text_of(name)) == out->count)
            HS_PUSH(arena, out, name);
    }
    return true;
}
