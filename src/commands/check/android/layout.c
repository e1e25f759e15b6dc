#include "commands/check/android/layout.h"

#include "base/sort.h"
#include "commands/check/android/kinds.h"
#include "formats/art/bind.h"
#include "formats/art/naming.h"
#include "formats/dex/code.h"
#include "runtimes/android/build.h"

typedef struct startup_code {
    hs_profile entries;
    const char *source; /* for messages */
    bool is_list;       /* then every entry counts, whatever its flags */
} startup_code;

typedef struct amount {
    uint64_t methods, classes, code_bytes;
} amount;

typedef struct stray_class {
    hs_text name, dex;
    uint64_t code_bytes;
} stray_class;

typedef struct layout {
    amount total, outside;
    uint64_t split_bytes; /* of the total, those that are not in the base APK */
    json_t *dex_files;
    HS_LIST(stray_class) strays;
} layout;

/* A stored list may be of another app, or need a mapping that was not given. */
static bool fits_app(const hs_profile *list)
{
    size_t known = 0;
    for (size_t i = 0; i < list->entries.count; i++)
        known += list->entries.items[i].presence >= HS_SHRUNK;
    return known * 2 > list->entries.count;
}

static startup_code choose_code(const hs_checker *check, const hs_checked_profile *checked)
{
    if (check->startup.entries.count)
        return (startup_code){check->startup,
                              hs_check_name_files(check->arena, &check->startup_paths), true};
    startup_code stored = {.is_list = true};
    stored.entries =
        hs_check_find_startup_list(&stored.source, &checked->reference, checked->build);
    return fits_app(&stored.entries)
               ? stored
               : (startup_code){checked->profile, hs_checked_name(checked), false};
}

/* R8 lays out each split by itself, so each has a first dex file of its own. */
static bool is_first_of_apk(const hs_app *app, uint32_t position)
{
    return position == 0 || strcmp(app->dexes.items[position].source->location,
                                   app->dexes.items[position - 1].source->location) != 0;
}

static void add(amount *to, amount more)
{
    to->methods += more.methods;
    to->classes += more.classes;
    to->code_bytes += more.code_bytes;
}

static json_t *describe(amount size)
{
    return json_pack("{so so so}", "methods", hs_json_count(size.methods), "classes",
                     hs_json_count(size.classes), "code_bytes", hs_json_count(size.code_bytes));
}

static void measure_dex(layout *out, hs_symbols *symbols, uint32_t position,
                        const hs_art_dex *listed, unsigned flags)
{
    hs_arena *arena = symbols->arena;
    const hs_app_dex *dex = &symbols->app->dexes.items[position];
    hs_bits methods = hs_art_methods_with(arena, listed, flags), owners = {0};
    uint64_t *bytes_by_type = HS_NEW(arena, uint64_t, dex->dex.types.count);
    amount size = {hs_bits_count(&methods)};
    HS_EACH_BIT (type, &listed->classes) {
        /* An array has no definition to place. */
        if (type >= dex->dex.types.count || dex->dex.class_of_type[type] == HS_NONE)
            continue;
        size.classes++;
        hs_bits_add(&owners, arena, type);
    }
    HS_EACH_BIT (method, &methods) {
        uint32_t owner = hs_dex_id_at(&dex->dex.methods, method).owner;
        size_t bytes = hs_code_size(&dex->dex, method);
        size.code_bytes += bytes;
        bytes_by_type[owner] += bytes;
        hs_bits_add(&owners, arena, owner);
    }
    json_t *row = describe(size);
    json_object_set_new(row, "name", hs_json_text(dex->key));
    json_array_append_new(out->dex_files, row);
    add(&out->total, size);
    if (strcmp(dex->source->location, symbols->app->dexes.items[0].source->location) != 0)
        out->split_bytes += size.code_bytes;
    if (is_first_of_apk(symbols->app, position))
        return;
    add(&out->outside, size);
    HS_EACH_BIT (type, &owners)
        HS_PUSH(arena, &out->strays,
                (stray_class){hs_symbols_source_type(symbols, dex->dex.descriptors[type]), dex->key,
                              bytes_by_type[type]});
}

/* It goes by index, since a shrinker may have made one method of several. R8 does not move all that
 * a list implies, so that is left out. */
static layout measure(hs_android_build *android, const startup_code *code)
{
    hs_arena *arena = android->symbols.arena;
    layout found = {.dex_files = hs_json_own(arena, json_array())};
    hs_art_profile indexed = hs_art_index_listed(arena, &code->entries, &android->symbols);
    for (size_t i = 0; i < indexed.dexes.count; i++) {
        const hs_art_dex *listed = &indexed.dexes.items[i];
        measure_dex(&found, &android->symbols, hs_art_match_dex(&android->app, &indexed, listed),
                    listed, code->is_list ? HS_ALL_FLAGS : HS_STARTUP);
    }
    return found;
}

static int largest_first(const void *left, const void *right)
{
    const stray_class *a = left, *b = right;
    return HS_ORDER(b->code_bytes, a->code_bytes);
}

/* It is rounded up, so that it is over a limit exactly when the share is. A list may have only
 * classes, and then it is their share. */
static uint64_t percent_outside(const layout *found)
{
    uint64_t whole = found->total.code_bytes ? found->total.code_bytes : found->total.classes;
    uint64_t part = found->total.code_bytes ? found->outside.code_bytes : found->outside.classes;
    return whole ? (part * 100 + whole - 1) / whole : 0;
}

static const char *spell(hs_arena *arena, const layout *found, const startup_code *code)
{
    hs_buffer text = {arena};
    const amount *part = &found->outside, *whole = &found->total;
    hs_buffer_format(
        &text,
        "%s%s%% of the startup code lies outside the first dex file: %s of %s, %s of "
        "%s and %s of %s, by %s %s",
        part->code_bytes && part->code_bytes * 100 < whole->code_bytes ? "under " : "",
        hs_format_count(arena, percent_outside(found)), hs_format_count(arena, part->code_bytes),
        hs_format_noun(arena, whole->code_bytes, "byte"), hs_format_count(arena, part->methods),
        hs_format_noun(arena, whole->methods, "method"), hs_format_count(arena, part->classes),
        hs_format_noun(arena, whole->classes, "class"),
        code->is_list ? "the startup list in" : "the S flags and classes in", code->source);
    if (found->split_bytes)
        hs_buffer_format(&text, "; splits have %s of it, and each has its own first dex file",
                         hs_format_noun(arena, found->split_bytes, "byte"));
    return hs_buffer_finish(&text);
}

static void report_excess(hs_findings *findings, const char *path, layout *found, const char *text,
                          uint32_t limit)
{
    hs_arena *arena = findings->arena;
    hs_findings_add(findings, path, 1, HS_ERROR, "layout",
                    hs_format(arena, "%s; max-startup-outside-percent is %u", text, limit));
    HS_SORT(&found->strays, largest_first);
    for (size_t i = 0; i < found->strays.count; i++) {
        const stray_class *stray = &found->strays.items[i];
        hs_findings_add(findings, path, 1, HS_NOTE, "layout",
                        hs_format(arena, "%.*s is in %.*s, with %s of it", HS_SHOW(stray->name),
                                  HS_SHOW(stray->dex),
                                  hs_format_noun(arena, stray->code_bytes, "byte")))
            ->rule = stray->name;
    }
}

void hs_check_layout(hs_checker *check, const hs_checked_profile *checked)
{
    hs_arena *arena = check->arena;
    hs_android_build *android = hs_android_build_of(checked->build);
    uint32_t limit = check->settings->max_startup_outside_percent;
    if (!android || checked->build->is_library)
        return;
    const char *path = hs_check_base_of(checked->build)->path;
    startup_code code = choose_code(check, checked);
    /* An app may be both the --app and a named package. */
    size_t known = check->layouts.texts.count;
    if (hs_names_add(&check->layouts, hs_text_of(hs_format(arena, "%s\n%s", path, code.source))) <
        known)
        return;
    layout found = measure(android, &code);
    if (found.total.methods + found.total.classes == 0) {
        if (limit < 100)
            hs_note(
                "max-startup-outside-percent is not checked, since %s has no startup code of %s",
                code.source, path);
        return;
    }
    const char *text = spell(arena, &found, &code);
    hs_findings_add_figures(
        checked->findings, HS_LAYOUTS,
        json_pack("{so so sb so so so sO}", "file", hs_json_string(path), "source",
                  hs_json_string(code.source), "has_startup_list", code.is_list, "startup",
                  describe(found.total), "outside", describe(found.outside), "outside_percent",
                  hs_json_count(percent_outside(&found)), "dex_files", found.dex_files));
    if (percent_outside(&found) > limit)
        report_excess(checked->findings, path, &found, text, limit);
    else
        hs_findings_remark(checked->findings, path, text);
}
