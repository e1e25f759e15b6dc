/* --copy-and-update-profile-key. */
#include "compat/profman/files.h"
#include "formats/art/losses.h"

typedef struct statuses {
    int no_match, key_taken, cannot_save, cannot_load;
} statuses;

static bool is_recorded_on(const hs_art_dex *entry, const hs_app_dex *dex)
{
    return entry->checksum == dex->checksum && entry->type_count == dex->dex.types.count &&
           entry->method_count == dex->dex.methods.count;
}

static const hs_app_dex *find_dex(const hs_app *app, const hs_art_dex *entry)
{
    for (size_t i = 0; i < app->dexes.count; i++)
        if (is_recorded_on(entry, &app->dexes.items[i]))
            return &app->dexes.items[i];
    return NULL;
}

static hs_text with_annotation_of(hs_arena *arena, hs_text key, const hs_art_dex *entry)
{
    hs_text annotation = hs_text_from(entry->key, hs_art_key_without_annotation(entry->key).size);
    return hs_text_of(hs_format(arena, "%.*s%.*s", HS_SHOW(key), HS_SHOW(annotation)));
}

static bool fail_for_key(hs_error *error, const hs_art_dex *entry, hs_text key)
{
    return hs_fail(error, HS_BAD_INPUT, "%.*s cannot become %.*s, the key of another entry",
                   HS_SHOW(entry->key), HS_SHOW(key));
}

/* Android 13 renames one entry at a time, so two keys cannot swap. */
static bool rename_in_turn(hs_art_profile *profile, const hs_app *app, hs_error *error)
{
    hs_arena *arena = profile->arena;
    hs_names *keys = &profile->keys;
    uint32_t *current = HS_NEW(arena, uint32_t, profile->dexes.count);
    HS_LIST(bool) is_held = {0};
    for (uint32_t i = 0; i < profile->dexes.count; i++) {
        current[i] = i;
        HS_PUSH(arena, &is_held, true);
    }
    for (size_t d = 0; d < app->dexes.count; d++) {
        const hs_app_dex *dex = &app->dexes.items[d];
        for (size_t i = 0; i < profile->dexes.count; i++) {
            hs_art_dex *entry = &profile->dexes.items[i];
            if (!is_recorded_on(entry, dex) ||
                hs_text_equal(hs_art_key_without_annotation(entry->key), dex->key))
                continue;
            hs_text key = with_annotation_of(arena, dex->key, entry);
            uint32_t bare = hs_names_add(keys, dex->key), whole = hs_names_add(keys, key);
            while (is_held.count < keys->texts.count)
                HS_PUSH(arena, &is_held, false);
            if (is_held.items[bare] || is_held.items[whole])
                return fail_for_key(error, entry, dex->key);
            is_held.items[current[i]] = false;
            is_held.items[whole] = true;
            current[i] = whole;
            entry->key = key;
        }
    }
    return true;
}

static bool rename_at_once(hs_art_profile *profile, const hs_app *app, hs_error *error)
{
    hs_names new_keys = {profile->arena};
    hs_text *old_keys = HS_NEW(profile->arena, hs_text, profile->dexes.count); /* by new number */
    for (size_t i = 0; i < profile->dexes.count; i++) {
        hs_art_dex *entry = &profile->dexes.items[i];
        const hs_app_dex *dex = find_dex(app, entry);
        hs_text old_key = hs_art_key_without_annotation(entry->key);
        hs_text key = dex ? dex->key : old_key;
        hs_text *holder = &old_keys[hs_names_add(&new_keys, key)];
        if (holder->size && !hs_text_equal(*holder, old_key))
            return fail_for_key(error, entry, key);
        *holder = old_key;
        entry->key = with_annotation_of(profile->arena, key, entry);
    }
    return true;
}

/* Its lock is given up again, since the output may be the same file. */
static bool load(hs_art_profile *out, const hs_profman *job, hs_error *error)
{
    const hs_handle *input = &job->profiles.items[0];
    hs_arena *scratch = hs_arena_new();
    hs_file file;
    bool done = hs_handle_read(&file, scratch, input,
                               input->is_descriptor ? HS_UNLOCKED : HS_TRY_SHARED, error) &&
                hs_profman_load(out, job->arena, job, &file, HS_ART_015, NULL, error) &&
                hs_profman_require_version(out, HS_ART_015, file.path, error);
    hs_arena_free(scratch);
    return done;
}

static bool save(const hs_profman *job, const hs_art_profile *profile, hs_error *error)
{
    const hs_handle *output = &job->reference;
    hs_file_kind kind = output->is_descriptor ? HS_FILE_STREAM : hs_file_kind_of(output->path);
    bool must_open = kind == HS_FILE_REGULAR || (kind == HS_FILE_MISSING && job->android < 14);
    hs_file old;
    return (!must_open || (hs_handle_read(&old, job->arena, output, HS_TRY_SOLE, error) &&
                           hs_profman_check_replaceable(job->arena, &old, error))) &&
           hs_handle_check_output(job->arena, output, error) &&
           hs_profman_save(job, output, profile, error);
}

int hs_profman_update_keys(const hs_profman *job)
{
    statuses status =
        job->android >= 14 ? (statuses){21, 22, 23, 24} : (statuses){0, 255, 254, 253};
    hs_art_profile profile;
    hs_error error;
    if (!load(&profile, job, &error))
        return hs_profman_fail(status.cannot_load, &error);

    hs_app app = hs_profman_open_app(job);
    hs_profile_size size = hs_art_measure(&profile);
    bool is_empty = size.hot_methods == 0 && size.classes == 0;
    size_t unmatched = 0;
    for (size_t i = 0; i < profile.dexes.count; i++)
        unmatched += !find_dex(&app, &profile.dexes.items[i]);
    if (unmatched)
        hs_warn("%s: %zu of its %zu entries are of no --apk, and keep their keys",
                job->profiles.items[0].path, unmatched, profile.dexes.count);

    if (job->android >= 14 ? !is_empty && !rename_at_once(&profile, &app, &error)
                           : !rename_in_turn(&profile, &app, &error))
        return hs_profman_fail(status.key_taken, &error);
    if (!save(job, &profile, &error))
        return hs_profman_fail(status.cannot_save, &error);
    hs_art_warn_of_losses(job->arena, hs_art_losses_of(&profile, true),
                          job->profiles.items[0].path);
    return is_empty || unmatched ? status.no_match : 0;
}
