#include "engine/config.h"

#include "base/file.h"
#include "base/path.h"
#include "engine/runtime.h"
#include "store/store.h"

static const char *find_nearest(hs_arena *arena)
{
    const char *resolved = hs_path_resolve(arena, ".");
    for (const char *folder = ".";; folder = hs_path_join(arena, folder, "..")) {
        const char *path = hs_path_join(arena, folder, HS_CONFIG_NAME);
        const char *above = hs_path_folder(arena, resolved);
        if (hs_file_kind_of(path) != HS_FILE_MISSING)
            return path;
        if (hs_file_kind_of(hs_path_join(arena, folder, ".git")) != HS_FILE_MISSING ||
            strcmp(above, resolved) == 0)
            return NULL;
        resolved = above;
    }
}

bool hs_config_load(hs_config *out, hs_arena *arena, const char *path, hs_error *error)
{
    *out = (hs_config){arena};
    if (path && strcmp(path, "none") == 0)
        return true;
    out->path = path ? path : find_nearest(arena);
    hs_file file;
    if (!out->path ||
        (hs_file_read(&file, arena, out->path, error) && hs_config_read(out, &file, error)))
        return true;
    error->status = HS_USAGE;
    return false;
}

static bool find_target(const hs_config_target **out, const hs_config *config, const char *name,
                        hs_error *error)
{
    hs_strings names = {0};
    hs_buffer list = {config->arena};
    for (size_t i = 0; i < config->targets.count; i++) {
        *out = &config->targets.items[i];
        if (strcmp((*out)->name, name) == 0)
            return true;
    }
    for (size_t i = 0; i < config->targets.count; i++) {
        HS_PUSH(config->arena, &names, config->targets.items[i].name);
        hs_buffer_format(&list, "%s%s", i ? ", " : "", names.items[i]);
    }
    const char *meant = hs_text_suggest(hs_text_of(name), &names);
    hs_error_set(error, HS_USAGE, "%s has no target `%s`", config->path, name);
    return meant ? hs_hint(error, "did you mean %s?", meant)
                 : hs_hint(error, "it has %.*s", HS_SHOW(list));
}

static void apply(hs_settings *out, hs_arena *arena, const hs_assignments *keys,
                  const hs_assignments *flags)
{
    hs_settings given = {0};
    hs_assignments_apply(out, arena, keys);
    hs_assignments_apply(&given, arena, flags);
    /* These two exclude each other, so a flag for one also wins over a key for the other. */
    if (given.reference)
        out->store = NULL;
    if (given.store && strcmp(given.store, "none") != 0)
        out->reference = NULL;
    hs_assignments_apply(out, arena, flags);
}

/* Machines share the file, and may each build its app under another name. A flag means one path. */
static void find_built_apps(hs_settings *target, hs_arena *arena, const hs_assignments *flags)
{
    hs_settings given = {0};
    hs_assignments_apply(&given, arena, flags);
    for (size_t i = 0; given.apps.count == 0 && i < target->apps.count; i++) {
        const char **path = &target->apps.items[i];
        for (const hs_runtime *const *runtime = hs_runtimes; *runtime; runtime++) {
            const char *other =
                (*runtime)->other_app_path ? (*runtime)->other_app_path(arena, *path) : NULL;
            if (other && hs_file_kind_of(*path) == HS_FILE_MISSING &&
                hs_file_kind_of(other) == HS_FILE_REGULAR) {
                hs_note("there is no %s, so %s stands for it", hs_path_name(*path), other);
                *path = other;
            }
        }
    }
}

static bool select_target(hs_settings *out, const hs_config *config, const char *name,
                          const hs_assignments *flags, hs_error *error)
{
    hs_assignments keys = {0};
    *out = hs_settings_default();
    out->target = name;
    /* `--fresh *.prof` must not make targets of all but the first. */
    if (!config->path && hs_file_kind_of(name) == HS_FILE_REGULAR && strpbrk(name, "./"))
        return hs_fail(error, HS_USAGE, "%s is a file, where a target's name belongs", name) ||
               hs_hint(error, "give each file a flag of its own, or --fresh their folder");
    if (config->path) {
        const hs_config_target *target;
        if (!find_target(&target, config, name, error))
            return false;
        out->config = config->path;
        out->folder = hs_path_folder(config->arena, config->path);
        keys = target->keys;
    } else if (!hs_store_accepts_name(name)) {
        return hs_config_refuse_name(error, name);
    }
    apply(out, config->arena, &keys, flags);
    /* It has defaults of its own, over which the keys and flags are laid again. */
    if (hs_settings_follow(out)) {
        out->min_new_methods_percent = out->min_new_classes_percent = HS_FOLLOW_PERCENT;
        apply(out, config->arena, &keys, flags);
    }
    find_built_apps(out, config->arena, flags);
    return true;
}

bool hs_config_select(hs_settings_list *out, const hs_config *config, const hs_strings *names,
                      const hs_assignments *flags, hs_error *error)
{
    hs_names wanted = hs_names_of(config->arena, names);
    for (size_t i = 0; names->count == 0 && i < config->targets.count; i++)
        hs_names_add(&wanted, hs_text_of(config->targets.items[i].name));
    if (wanted.texts.count == 0)
        hs_names_add(&wanted, hs_text_of(hs_settings_default().target));

    *out = (hs_settings_list){0};
    do {
        hs_settings settings;
        if (!select_target(&settings, config, wanted.texts.items[out->count].data, flags, error))
            return false;
        HS_PUSH(config->arena, out, settings);
    } while (out->count < wanted.texts.count);
    return true;
}

bool hs_config_select_one(hs_settings *out, const hs_config *config, const hs_strings *names,
                          const char *before_name, const hs_assignments *flags, hs_error *error)
{
    hs_settings_list targets;
    if (!hs_config_select(&targets, config, names, flags, error))
        return false;
    *out = targets.items[0];
    if (targets.count == 1)
        return true;
    hs_error_set(error, HS_USAGE, "%s has %zu targets", config->path, targets.count);
    return hs_hint(error, "name one, such as %s%s", before_name, out->target);
}
