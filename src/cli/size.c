#include "commands/size/size.h"
#include "cli/commands.h"
#include "commands/size/operands.h"
#include "engine/decision_text.h"
#include "store/revision.h"

enum { SHOWN_ROWS = 20 };

typedef struct options {
    const char *by, *target;
    bool shows_all;
} options;

/* In the order of hs_size_grouping. */
static const struct {
    const char *word;     /* after --by */
    const char *noun;     /* for one row */
    const char *nameless; /* for a row whose name is empty */
} groupings[] = {
    {"package", "package", "(no package)"},
    {"class", "class", ""},
    {"dex", "dex file", ""},
    {"flag", "flags", ""},
    {"rule", "rule", ""},
    {"input", "input", "(not recorded)"},
};

static hs_size_grouping find_grouping(const char *word)
{
    hs_size_grouping by = 0;
    while (strcmp(groupings[by].word, word) != 0)
        by++;
    return by;
}

static json_t *describe_row(const hs_size_row *row, hs_size_grouping by)
{
    json_t *object = json_pack("{so so so}", "name", hs_json_text(row->name), "methods",
                               hs_json_count(row->all.methods), "code_bytes",
                               hs_json_count(row->all.code_bytes));
    if (hs_size_rows_may_overlap(by)) {
        hs_json_set_count(object, "only_methods", row->only.methods);
        hs_json_set_count(object, "only_code_bytes", row->only.code_bytes);
    }
    if (by == HS_SIZE_BY_RULE) {
        json_object_set_new(object, "file", hs_json_string(row->file));
        json_object_set_new(object, "line", row->file ? hs_json_count(row->line) : json_null());
    }
    return object;
}

static void write_json(hs_buffer *out, const hs_sized *sized, hs_size_grouping by)
{
    static const char *const subjects[] = {[HS_SIZE_OF_FILES] = "files",
                                           [HS_SIZE_OF_EMBEDDED] = "embedded",
                                           [HS_SIZE_OF_REFERENCE] = "reference"};
    json_t *result = json_pack("{si ss ss}", "schema", 1, "measured", subjects[sized->subject],
                               "by", groupings[by].word);
    json_t *rows = json_array();
    hs_json_set_count(result, "code_bytes", sized->total.code_bytes);
    hs_json_set_count(result, "methods", sized->total.methods);
    hs_json_set_count(result, "hot_code_bytes", sized->hot.code_bytes);
    hs_json_set_count(result, "hot_methods", sized->hot.methods);
    hs_json_set_count(result, "app_code_bytes", sized->app_code_bytes);
    hs_json_set_count(result, "unmatched_rules", sized->unmatched);
    hs_json_set_count(result, "shrunk_rules", sized->shrunk);
    json_object_set_new(result, "revision", hs_json_string(sized->found.revision));
    for (size_t i = 0; i < sized->rows.count; i++)
        json_array_append_new(rows, describe_row(&sized->rows.items[i], by));
    json_object_set_new(result, "rows", rows);
    hs_json_write(out, hs_json_own(out->arena, result));
}

static double percent(uint64_t part, uint64_t whole)
{
    return whole ? 100.0 * (double)part / (double)whole : 0;
}

static const char *format_amount(hs_arena *arena, hs_code_amount amount)
{
    return hs_format(arena, "%s of dex code in %s",
                     hs_format_noun(arena, amount.code_bytes, "byte"),
                     hs_format_noun(arena, amount.methods, "method"));
}

static void write_totals(hs_buffer *out, const hs_sized *sized)
{
    hs_arena *arena = out->arena;
    hs_buffer_format(out, "%s, %.1f%% of the app's code\n", format_amount(arena, sized->total),
                     percent(sized->total.code_bytes, sized->app_code_bytes));
    if (sized->hot.methods < sized->total.methods)
        hs_buffer_format(out, "  hot, and so compiled on every device: %s\n",
                         format_amount(arena, sized->hot));
    if (sized->unmatched)
        hs_buffer_format(out, "  %s %s nothing in the app\n",
                         hs_format_noun(arena, sized->unmatched, "rule"),
                         sized->unmatched == 1 ? "matches" : "match");
    if (sized->shrunk)
        hs_buffer_format(out, "  %s %s for code that the shrinker may have inlined or removed\n",
                         hs_format_noun(arena, sized->shrunk, "rule"),
                         sized->shrunk == 1 ? "is" : "are");
    hs_decision_write_adopted(out, "  ", &sized->found.adopted);
}

static void write_cells(hs_buffer *out, const char *bytes, const char *share, const char *methods,
                        const char *only)
{
    hs_buffer_format(out, "%12s %7s %9s", bytes, share, methods);
    if (only)
        hs_buffer_format(out, " %11s", only);
    hs_buffer_string(out, "  ");
}

static void write_figures(hs_buffer *out, const hs_size_row *row, const hs_sized *sized,
                          bool may_overlap)
{
    hs_arena *arena = out->arena;
    write_cells(out, hs_format_count(arena, row->all.code_bytes),
                hs_format(arena, "%.1f%%", percent(row->all.code_bytes, sized->total.code_bytes)),
                hs_format_count(arena, row->all.methods),
                may_overlap ? hs_format_count(arena, row->only.code_bytes) : NULL);
}

/* Of rows that may overlap, only what each alone brings can be added up. */
static void write_rest(hs_buffer *out, const hs_sized *sized, size_t shown, hs_size_grouping by)
{
    hs_size_row rest = {0};
    for (size_t i = shown; i < sized->rows.count; i++) {
        rest.all.methods += sized->rows.items[i].all.methods;
        rest.all.code_bytes += sized->rows.items[i].all.code_bytes;
        rest.only.code_bytes += sized->rows.items[i].only.code_bytes;
    }
    if (hs_size_rows_may_overlap(by))
        write_cells(out, "", "", "", hs_format_count(out->arena, rest.only.code_bytes));
    else
        write_figures(out, &rest, sized, false);
    hs_buffer_format(out, "and %s more; --all lists them\n",
                     hs_format_count(out->arena, sized->rows.count - shown));
}

static void write_table(hs_buffer *out, const hs_sized *sized, hs_size_grouping by, bool shows_all)
{
    bool may_overlap = hs_size_rows_may_overlap(by);
    size_t count = sized->rows.count;
    size_t shown = shows_all || count <= SHOWN_ROWS + 1 ? count : SHOWN_ROWS;
    hs_buffer_char(out, '\n');
    write_cells(out, "bytes", "share", "methods", may_overlap ? "only here" : NULL);
    hs_buffer_line(out, hs_text_of(groupings[by].noun));
    for (const hs_size_row *row = sized->rows.items; row < sized->rows.items + shown; row++) {
        write_figures(out, row, sized, may_overlap);
        if (row->file) {
            hs_buffer_escape(out, hs_text_of(row->file));
            hs_buffer_format(out, ":%zu: ", row->line);
        }
        hs_buffer_escape(out, row->name.size ? row->name : hs_text_of(groupings[by].nameless));
        hs_buffer_char(out, '\n');
    }
    if (shown < count)
        write_rest(out, sized, shown, by);
    if (may_overlap)
        hs_buffer_format(out,
                         "\nRows may overlap, so they need not add up. \"Only here\" is the bytes "
                         "that no other %s brings.\n",
                         groupings[by].noun);
}

/* The app is that of --app or --target, or else among the files, which then lose it, or else that
 * of the only target. As in `export`, a mapping of the target is only for the target's app. */
static bool choose_settings(hs_settings *out, hs_strings *paths, const hs_call *call,
                            hs_error *error)
{
    const char *target = ((const options *)call->options)->target;
    const hs_settings *flags = &call->settings;
    bool has_only_files = paths->count && !target;
    *out = *flags;
    if (has_only_files && !out->apps.count &&
        !hs_size_take_app(&out->apps, paths, call->arena, error))
        return false;
    if (has_only_files && out->apps.count)
        return true;
    if (!hs_call_target(out, call, target, error))
        return false;
    if (has_only_files && out->apps.count)
        hs_note("the app is that of the target %s: %s", out->target, out->apps.items[0]);
    if (flags->apps.count) {
        out->mapping = flags->mapping;
        out->dex_locations = flags->dex_locations;
    }
    if (flags->revision)
        out->base = flags->base;
    out->force = flags->force;
    return true;
}

static void tell_idle_flags(const hs_call *call)
{
    const char *names[] = {"revision", "base",        "require-base", "reference",
                           "old-app",  "old-mapping", "store",        "no-carry"};
    for (size_t i = 0; call->operands.count && i < call->flags.count; i++) {
        const char *name = call->flags.items[i].option->name;
        if (hs_strings_have(&(hs_strings){names, HS_COUNT(names)}, name))
            hs_warn("--%s has no effect: files are given, so the reference is not read", name);
    }
}

static bool run(hs_call *call, hs_error *error)
{
    const options *given = call->options;
    hs_size_grouping by = find_grouping(given->by);
    hs_settings settings;
    hs_sized sized;
    hs_strings paths = call->operands;
    tell_idle_flags(call);
    if (!choose_settings(&settings, &paths, call, error))
        return false;
    hs_size_subject subject = paths.count            ? HS_SIZE_OF_FILES
                              : call->operands.count ? HS_SIZE_OF_EMBEDDED
                                                     : HS_SIZE_OF_REFERENCE;
    if (!hs_size(&sized, call->arena, &settings, subject, &paths, by, error))
        return false;
    hs_tell_idle_counts(call->arena, &call->settings, sized.recordings);
    if (call->settings.json) {
        write_json(&call->out, &sized, by);
        return true;
    }
    if (sized.found.has_reference)
        hs_buffer_format(&call->out, "%s, from %s: ", settings.target,
                         sized.found.revision
                             ? hs_revision_shorten(call->arena, sized.found.revision)
                             : settings.reference);
    write_totals(&call->out, &sized);
    if (sized.rows.count)
        write_table(&call->out, &sized, by, given->shows_all);
    return true;
}

const hs_command hs_size_command = {
    .name = "size",
    .summary = "measure the dex code that a profile lists, and see where it comes from",
    .usage = "[FILE...] [--app FILE] [--by package|class|dex|flag|rule|input] [FLAG...]",
    .description =
        "Each FILE is a profile, a folder of them, a library with rules, or a package with an\n"
        "embedded profile. Without --app, the app is the package among them, or else the\n"
        "target's. With no FILE, the reference is measured, as `export` finds it; if there is\n"
        "none, the app's embedded profile. The total is what `check --max-code-bytes` limits.",
    .example = "hotset size baseline-prof.txt --app app.apk --mapping mapping.txt --by rule\n"
               "hotset size --app app.apk --json",
    .most_operands = HS_ANY_NUMBER,
    .settings = "app mapping dex-location revision base require-base reference old-app old-mapping "
                "store no-carry skip-bad @counts force json",
    .rewordings = {{"revision", HS_HELP_REVISION},
                   {"base", HS_HELP_BASE},
                   {"force", HS_HELP_FORCE}},
    .reads_config = true,
    .options = (const hs_option[]){{"by", HS_OPTION_CHOICE, offsetof(options, by),
                                    "package|class|dex|flag|rule|input",
                                    "what a row stands for (package)"},
                                   {"all", HS_OPTION_SWITCH, offsetof(options, shows_all), NULL,
                                    "print every row, not only the largest"},
                                   {"target", HS_OPTION_TEXT, offsetof(options, target), "NAME",
                                    "whose reference to measure, and whose app if none is given"},
                                   {0}},
    .options_size = sizeof(options),
    .defaults = &(const options){.by = "package"},
    .run = run,
};
