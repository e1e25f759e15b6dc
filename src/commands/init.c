#include "commands/init.h"

#include "base/file.h"
#include "base/json.h"
#include "base/outputs.h"
#include "engine/config_file.h"
#include "store/store.h"

#define GRADLE_APP "app/build/outputs/apk/release/app-release.apk"
#define GRADLE_MAPPING "app/build/outputs/mapping/release/mapping.txt"

/* A JSON string is a YAML string too. */
static void write_scalar(hs_buffer *out, const char *before, const char *value)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./";
    hs_buffer_string(out, before);
    bool is_plain = strchr(plain, value[0]) && strcmp(value, "null") != 0;
    for (const char *at = value; *at && is_plain; at++)
        is_plain = *at == '-' || strchr(plain, *at);
    if (is_plain)
        hs_buffer_format(out, "%s\n", value);
    else
        hs_json_write_line(out, hs_json_own(out->arena, hs_json_string(value)));
}

/* With no values, the key is the first of the `usual` paths that exists, or else a comment. */
static void write_key(hs_buffer *out, const char *comment, const char *key, hs_strings values,
                      const char *const *usual)
{
    for (const char *const *path = usual; *path && values.count == 0; path++)
        if (hs_file_kind_of(*path) != HS_FILE_MISSING)
            HS_PUSH(out->arena, &values, *path);
    hs_buffer_format(out, "    # %s\n    %s%s:", comment, values.count ? "" : "# ", key);
    if (values.count <= 1)
        write_scalar(out, " ", values.count ? values.items[0] : usual[0]);
    for (size_t i = 0; values.count > 1 && i < values.count; i++)
        write_scalar(out, i ? "      - " : "\n      - ", values.items[i]);
}

bool hs_init(hs_arena *arena, const hs_settings *settings, hs_error *error)
{
    if (!hs_store_accepts_name(settings->target))
        return hs_config_refuse_name(error, settings->target);
    if (!settings->force && hs_file_kind_of(HS_CONFIG_NAME) != HS_FILE_MISSING)
        return hs_fail(error, HS_USAGE, HS_CONFIG_NAME " is there already") ||
               hs_hint(error, "edit it, or replace it with --force");

    const char *mapping = settings->mapping;
    hs_buffer text = {arena};
    hs_buffer_format(&text,
                     "# A target's keys are the flags of `hotset update --help`.\n"
                     "# Paths are relative to this file.\n"
                     "schema: 1\ntargets:\n  %s:\n",
                     settings->target);
    write_key(&text, "The build. Profiles that hold names can do without it.", "app",
              settings->apps, (const char *[]){GRADLE_APP, NULL});
    write_key(&text, "If R8 or ProGuard minified it.", "mapping",
              (hs_strings){&mapping, mapping != NULL},
              (const char *[]){settings->apps.count ? "mapping.txt" : GRADLE_MAPPING, NULL});
    write_key(&text, "The profiles to merge: files, or folders of them.", "fresh", settings->fresh,
              (const char *[]){"profiles", "app/src/release/generated/baselineProfiles",
                               "app/src/main/baseline-prof.txt", NULL});
    write_scalar(&text, "    # Where methods.txt, the reference and decision.json go.\n    out: ",
                 settings->out ? settings->out : "build/hotset");
    if (settings->store)
        write_scalar(&text, "    store: ", settings->store);
    hs_buffer_format(&text,
                     "    # It takes both this many new hot methods and this share of the "
                     "reference to compile.\n"
                     "    # min-new-methods: %d\n    # min-new-methods-percent: %d\n",
                     HS_MIN_NEW_METHODS, HS_MIN_NEW_PERCENT);
    return hs_output_write(HS_CONFIG_NAME, hs_buffer_view(&text), error);
}
