/* Android's profiles on their way into the model: binary ones, and text rules, bare or in an AAR.
 */
#include "engine/build.h"
#include "formats/art/bind.h"
#include "formats/art/file.h"
#include "formats/art/losses.h"
#include "formats/art/naming.h"
#include "formats/art/text.h"
#include "formats/art/unwrap.h"
#include "formats/dex/library.h"
#include "formats/dex/synthetic.h"
#include "runtimes/android/adopted.h"

enum { MOST_WARNINGS = 5, MOST_BYTES_AHEAD = 1 << 20, MOST_DEXES_AHEAD = 256 };

static const void *parse_binary(hs_arena *arena, hs_bytes bytes)
{
    hs_art_profile *profile = HS_NEW(arena, hs_art_profile, 1);
    bool is_parsed = HS_MAX(bytes.size, hs_art_inflated_size(bytes)) <= MOST_BYTES_AHEAD &&
                     hs_art_read(profile, arena, bytes, NULL, &(hs_error){0});
    return is_parsed && profile->dexes.count <= MOST_DEXES_AHEAD ? profile : NULL;
}

static bool read_binary(hs_reading *reading, hs_error *error)
{
    hs_arena *arena = reading->profile.arena;
    const char *path = reading->file->path;
    hs_art_profile profile;
    if (reading->parsed)
        profile = *(const hs_art_profile *)reading->parsed;
    else if (!hs_art_read_file(&profile, arena, reading->file, error))
        return false;
    hs_profile_size size = hs_art_measure(&profile);
    hs_art_losses losses = hs_art_losses_of(&profile, false);
    if (size.methods + size.classes == 0) {
        hs_art_warn_of_losses(arena, losses, path);
        return true;
    }
    if (!hs_android_require_app(reading, "is a binary profile, which has indices and no names",
                                error))
        return false;

    hs_android_build *android = hs_android_build_of(reading->build);
    reading->is_of_another_build =
        !hs_art_check_build(&reading->foreign, &android->app, &profile, path, error);
    if (reading->is_of_another_build)
        return false;
    reading->held = size;
    reading->held.methods -= reading->foreign.methods;
    reading->held.classes -= reading->foreign.classes;

    /* It goes into a separate profile first, so that a damaged file adds nothing. */
    hs_art_profile adopted = hs_art_profile_of_app(arena, &android->app);
    if (!hs_art_adopt(&adopted, &android->app, &profile, error))
        return hs_fail_in(error, "%s", path);
    hs_art_warn_of_losses(arena, losses, path);
    return hs_android_take_adopted(reading, &adopted, error);
}

static json_t *describe_dex(const hs_art_profile *profile, const hs_art_dex *dex)
{
    hs_profile_size size = hs_art_measure_dex(dex);
    return json_pack("{so ss so so so so}", "key", hs_json_text(dex->key), "checksum",
                     hs_format(profile->arena, "%08x", dex->checksum), "methods",
                     hs_json_count(size.methods), "hot_methods", hs_json_count(size.hot_methods),
                     "classes", hs_json_count(size.classes), "inline_caches",
                     hs_json_count(size.caches));
}

static bool describe_binary(json_t *facts, hs_reading *reading, hs_error *error)
{
    hs_arena *arena = reading->profile.arena;
    const hs_android_build *android = hs_android_build_of(reading->build);
    hs_art_embedded found;
    hs_art_profile profile;
    if (!hs_art_unwrap(&found, arena, reading->file, error))
        return false;
    if (hs_zip_recognise(reading->file->bytes))
        json_object_set_new(facts, "profile_entry", hs_json_string(found.name));
    if (!found.name)
        return true;
    if (!hs_art_read(&profile, arena, found.profile, NULL, error))
        return hs_fail_in(error, "%s", reading->file->path);
    if (hs_zip_recognise(reading->file->bytes)) {
        json_object_set_new(facts, "has_metadata", json_boolean(found.has_metadata));
        json_object_set_new(facts, "is_stored", json_boolean(found.is_stored));
    }
    json_object_set_new(facts, "version", json_sprintf("%03d", (int)profile.version));
    hs_json_set_count(facts, "inflated_bytes", hs_art_inflated_size(found.profile));
    if (hs_art_count_no_preload(&profile))
        hs_json_set_count(facts, "classes_not_to_preload", hs_art_count_no_preload(&profile));
    if (profile.unknown.count)
        hs_json_set_count(facts, "unknown_sections", profile.unknown.count);
    if (android)
        json_object_set_new(facts, "matches_app",
                            json_boolean(hs_android_is_of_build(&profile, reading->build)));
    json_t *dexes = json_array();
    for (size_t i = 0; i < profile.dexes.count; i++)
        json_array_append_new(dexes, describe_dex(&profile, &profile.dexes.items[i]));
    json_object_set_new(facts, "dex_files", dexes);
    reading->held = hs_art_measure(&profile);
    return true;
}

static void report_idle(hs_reading *reading, const char *path, const hs_rule_lines *idle)
{
    for (size_t i = 0; i < idle->count; i++) {
        const hs_rule_line *line = &idle->items[i];
        reading->foreign.classes += line->rule.kind == HS_RULE_CLASS;
        reading->foreign.methods += line->rule.kind != HS_RULE_CLASS;
        if (i < MOST_WARNINGS)
            hs_warn("%s:%zu: this wildcard rule matches nothing in the app", path, line->number);
    }
    if (idle->count > MOST_WARNINGS)
        hs_warn("%s: and %zu more such rules", path, idle->count - MOST_WARNINGS);
}

static void note_synthetic(const char *path, const hs_rule_lines *patterns, hs_symbols *symbols)
{
    size_t count = 0;
    for (size_t i = 0; i < patterns->count; i++)
        count += hs_synthetic_is_possible(symbols, patterns->items[i].rule.name);
    if (count)
        hs_note("%s: class files cannot expand %s for code that only D8 or R8 makes; to list that "
                "code, write exact rules or give an APK",
                path, hs_format_noun(symbols->arena, count, "wildcard rule"));
}

static bool expand(hs_reading *reading, const char *path, const hs_rule_lines *patterns,
                   const hs_build *build, hs_error *error)
{
    hs_symbols *symbols = &hs_android_build_of(build)->symbols;
    hs_rule_lines idle = {0};
    if (!hs_art_expand(&reading->profile, &idle, patterns, symbols, error))
        return hs_fail_in(error, "%s", path);
    report_idle(reading, path, &idle);
    note_synthetic(path, patterns, symbols);
    return true;
}

static void judge_numbers(hs_reading *reading)
{
    hs_symbols *symbols = &hs_android_build_of(reading->build)->symbols;
    size_t count = hs_art_mark_if_recorded(&reading->profile, symbols);
    if (count)
        hs_note("%s: %s for lambdas or outlines cannot be bound by number, since R8 numbers them "
                "anew; they are found from the listed methods instead",
                reading->file->path, hs_format_noun(symbols->arena, count, "rule"));
}

typedef struct parsed_rules {
    hs_profile exact;
    hs_rule_lines patterns;
} parsed_rules;

static const void *parse_text(hs_arena *arena, hs_bytes bytes)
{
    parsed_rules *rules = HS_NEW(arena, parsed_rules, 1);
    rules->exact.arena = arena;
    return hs_art_read_flawless_text(&rules->exact, &rules->patterns, bytes) ? rules : NULL;
}

static bool read_text(hs_reading *reading, hs_error *error)
{
    const parsed_rules *parsed = reading->parsed;
    hs_rule_lines patterns = parsed ? parsed->patterns : (hs_rule_lines){0};
    if (parsed)
        reading->profile = parsed->exact;
    else if (!hs_art_read_text(&reading->profile, &patterns, reading->file, error))
        return false;
    if (reading->build->apps.count)
        judge_numbers(reading);
    if (patterns.count == 0)
        return true;
    if (reading->build->apps.count)
        return expand(reading, reading->file->path, &patterns, reading->build, error);
    const char *cause = hs_format(reading->profile.arena,
                                  "has a wildcard in line %zu, which only an app can expand",
                                  patterns.items[0].number);
    return hs_android_require_app(reading, cause, error);
}

/* With no app, the library's own classes serve for its wildcards. Its exact rules are all kept,
 * since it may well have some for the libraries that it uses. */
static bool read_aar(hs_reading *reading, hs_error *error)
{
    hs_arena *arena = reading->profile.arena;
    hs_rule_lines patterns = {0};
    hs_build build = *reading->build;
    hs_file rules;
    if (!hs_library_read_rules(&rules, arena, reading->file, error) ||
        !hs_art_read_text(&reading->profile, &patterns, &rules, error))
        return false;
    return patterns.count == 0 ||
           ((build.apps.count ||
             hs_build_open_for(&build, arena, build.settings, reading->file, error)) &&
            expand(reading, rules.path, &patterns, &build, error));
}

static bool describe_text(json_t *facts, hs_reading *reading, hs_error *error)
{
    hs_rule_lines patterns = {0};
    if (!hs_art_read_text(&reading->profile, &patterns, reading->file, error))
        return false;
    hs_json_set_count(facts, "wildcard_rules", patterns.count);
    return true;
}

static bool describe_aar(json_t *facts, hs_reading *reading, hs_error *error)
{
    hs_file rules;
    hs_reading inner = {&rules, reading->build, reading->profile};
    json_object_set_new(facts, "profile_entry", json_string(HS_LIBRARY_RULES));
    bool is_described = hs_library_read_rules(&rules, inner.profile.arena, reading->file, error) &&
                        describe_text(facts, &inner, error);
    reading->profile = inner.profile;
    return is_described;
}

const hs_reader hs_art_profile_reader = {
    .name = "art-profile",
    .title = "an ART profile",
    .runtime = &hs_android_runtime,
    .is_tied_to_build = true,
    .needs_app = true,
    .recognise = hs_art_recognise,
    .read = read_binary,
    .parse_ahead = parse_binary,
    .describe = describe_binary,
};

const hs_reader hs_aar_reader = {
    .name = "aar",
    .title = "the rules of an Android library",
    .runtime = &hs_android_runtime,
    .reads_apps = true,
    .recognition = HS_BY_CONTAINER,
    .recognise = hs_library_has_rules,
    .read = read_aar,
    .describe = describe_aar,
};

const hs_reader hs_art_archive_reader = {
    .name = "archive",
    .title = "an archive",
    .runtime = &hs_android_runtime,
    .is_tied_to_build = true,
    .needs_app = true,
    .reads_apps = true,
    .recognition = HS_BY_CONTAINER,
    .recognise = hs_zip_recognise,
    .read = read_binary,
    .describe = describe_binary,
};

const hs_reader hs_art_text_reader = {
    .name = "art-text",
    .title = "a list of ART rules",
    .runtime = &hs_android_runtime,
    .recognition = HS_BY_DEFAULT,
    .read = read_text,
    .parse_ahead = parse_text,
    .describe = describe_text,
};
