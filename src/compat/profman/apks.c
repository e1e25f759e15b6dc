/* --apk and --dex-location. */
#include "base/path.h"
#include "compat/profman/files.h"

bool hs_profman_list_apk(hs_dex_sources *out, const hs_profman *job, size_t apk, hs_error *error)
{
    hs_arena *arena = job->arena;
    const hs_handle *handle = &job->apks.items[apk];
    hs_dex_source source = {.location = job->locations.count ? job->locations.items[apk]
                                                             : hs_handle_target(arena, handle)};
    if (!hs_handle_read(&source.file, arena, handle, HS_UNLOCKED, error))
        return false;
    if (!source.location) {
        hs_error_set(error, HS_BAD_INPUT, "cannot tell which file %s is", handle->path);
        return hs_hint(error, "give --dex-location");
    }
    if (hs_dex_recognise(source.file.bytes)) {
        HS_PUSH(arena, out, source);
        return true;
    }
    if (!hs_zip_recognise(source.file.bytes))
        return hs_fail(error, HS_BAD_INPUT, "%s is neither an APK nor a dex file", handle->path);
    if (!hs_zip_open(&source.zip, arena, source.file.bytes, error))
        return hs_fail_in(error, "%s", handle->path);
    return hs_package_list_multidex(out, arena, &source, "") > 0 || job->android >= 14 ||
           hs_fail(error, HS_BAD_INPUT, "%s has no classes.dex", handle->path);
}

static bool starts_apk(const hs_dex_source *source)
{
    return !source->zip || strcmp(source->entry.name, "classes.dex") == 0;
}

static bool can_load(hs_dex_source *source, hs_error *error)
{
    hs_arena *scratch = hs_arena_new();
    hs_app app;
    bool is_sound = hs_app_load(&app, scratch, &(hs_dex_sources){source, 1}, error);
    hs_arena_free(scratch);
    return is_sound;
}

/* In Android 13 a damaged classesN.dex only ends the list of its own APK. */
static void drop_damaged(hs_dex_sources *sources, const hs_profman *job)
{
    size_t kept = 0, kept_before_apk = 0;
    bool is_damaged = false;
    for (size_t i = 0; i < sources->count; i++) {
        hs_dex_source *source = &sources->items[i];
        hs_error error;
        if (starts_apk(source)) {
            kept_before_apk = kept;
            is_damaged = false;
        }
        if (is_damaged)
            continue;
        is_damaged = !can_load(source, &error);
        if (!is_damaged) {
            sources->items[kept++] = *source;
            continue;
        }
        hs_warn("%s; it is left out, with what follows it", error.message);
        if (starts_apk(source) || job->android >= 14) {
            kept = kept_before_apk;
            break;
        }
    }
    sources->count = kept;
}

/* Each APK counts its dex files from 1, even if it has the location of the one before. */
static void renumber(hs_app *app, hs_arena *arena)
{
    for (size_t i = 0, number = 0; i < app->dexes.count; i++) {
        hs_app_dex *dex = &app->dexes.items[i];
        bool is_first = i == 0 || (dex->source != dex[-1].source && starts_apk(dex->source));
        number = is_first ? 1 : number + 1;
        dex->location = is_first
                            ? dex->source->location
                            : hs_format(arena, "%s!classes%zu.dex", dex->source->location, number);
        dex->key = hs_text_of(hs_path_name(dex->location));
    }
}

static hs_app without_apks(const hs_error *cause)
{
    hs_warn("%s; all APKs are left out", cause->message);
    return (hs_app){0};
}

hs_app hs_profman_open_app(const hs_profman *job)
{
    hs_dex_sources sources = {0};
    hs_app app;
    hs_error error;
    for (size_t i = 0; i < job->apks.count; i++) {
        if (hs_profman_list_apk(&sources, job, i, &error))
            continue;
        if (job->android >= 16)
            return without_apks(&error);
        hs_warn("%s; it is left out, with any later APK", error.message);
        break;
    }
    if (!hs_app_load(&app, job->arena, &sources, &error)) {
        if (job->android >= 16)
            return without_apks(&error);
        drop_damaged(&sources, job);
        if (!hs_app_load(&app, job->arena, &sources, &error))
            return without_apks(&error);
    }
    renumber(&app, job->arena);
    return app;
}
