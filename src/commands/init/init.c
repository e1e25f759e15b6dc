#include "commands/init/init.h"

#include "base/file.h"
#include "base/json.h"
#include "base/outputs.h"
#include "commands/init/plan.h"
#include "engine/config_file.h"
#include "store/store.h"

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

/* With no value, the key is a comment that shows the example, if there is one. */
static void write_key(hs_buffer *out, const char *comment, const char *key, const char *value,
                      const char *example)
{
    if (!value && !example)
        return;
    if (comment)
        hs_buffer_format(out, "    # %s\n", comment);
    hs_buffer_format(out, "    %s%s:", value ? "" : "# ", key);
    write_scalar(out, " ", value ? value : example);
}

static void write_list(hs_buffer *out, const char *comment, const char *key, hs_strings values,
                       const char *example)
{
    if (values.count <= 1) {
        write_key(out, comment, key, values.count ? values.items[0] : NULL, example);
        return;
    }
    if (comment)
        hs_buffer_format(out, "    # %s\n", comment);
    hs_buffer_format(out, "    %s:\n", key);
    for (size_t i = 0; i < values.count; i++)
        write_scalar(out, "      - ", values.items[i]);
}

static void write_reference(hs_buffer *out, const hs_planned_target *target)
{
    const char *given = target->settings.reference;
    if (!given && !target->checked_in)
        return;
    write_key(out, "A checked-in file in the store's place, which a compile rewrites.", "reference",
              given, target->checked_in);
    write_scalar(out, given ? "    emit:\n      text: " : "    # emit:\n    #   text: ",
                 given ? given : target->checked_in);
}

/* Only the first target explains its keys. */
static void write_target(hs_buffer *out, const hs_planned_target *target, bool is_first)
{
    const hs_settings *settings = &target->settings;
    hs_buffer_format(out, "  %s:\n", settings->target);
    write_list(out, is_first ? "The build. Profiles that hold names can do without it." : NULL,
               "app", settings->apps, target->build.app);
    write_key(out, is_first ? "If R8 or ProGuard minified it." : NULL, "mapping", settings->mapping,
              target->build.mapping);
    write_list(out, is_first ? "The profiles to merge: files, or folders of them." : NULL, "fresh",
               settings->fresh, NULL);
    write_key(out,
              is_first ? "follow: each recording replaces the last. union: profiles add up." : NULL,
              "merge", settings->merge, is_first ? "union" : NULL);
    write_key(out, is_first ? "Where methods.txt, the reference and decision.json go." : NULL,
              "out", settings->out, NULL);
    write_key(out, NULL, "store", settings->store, NULL);
    write_reference(out, target);
    if (!is_first)
        return;
    bool follows = settings->merge && strcmp(settings->merge, "follow") == 0;
    hs_buffer_format(out,
                     "    # It takes both this many new hot methods and this share of the "
                     "reference to compile.\n"
                     "    # min-new-methods: %d\n    # min-new-methods-percent: %d\n",
                     HS_MIN_NEW_METHODS, follows ? HS_FOLLOW_PERCENT : HS_MIN_NEW_PERCENT);
}

static void report_line(hs_buffer *out, const char *label, const char *value, const char *remark)
{
    if (!value)
        return;
    hs_buffer_format(out, "  %-10s ", label);
    hs_buffer_escape(out, hs_text_of(value));
    hs_buffer_format(out, "%s\n", remark);
}

static void report_target(hs_buffer *out, const hs_planned_target *target)
{
    static const char *const kinds[] = {
        [HS_PLACE_GIVEN] = "",
        [HS_PLACE_GENERATED] = " (generated rules)",
        [HS_PLACE_COLLECTED] = "",
        [HS_PLACE_RECORDED] = " (Macrobenchmark's output)",
        [HS_PLACE_CHECKED_IN] = " (checked-in rules)",
        [HS_PLACE_NONE] = " (nothing there yet)",
    };
    const hs_settings *settings = &target->settings;
    hs_buffer_format(out, "%s\n", settings->target);
    for (size_t i = 0; i < settings->apps.count; i++)
        report_line(out, "app", settings->apps.items[i], "");
    if (settings->apps.count == 0)
        report_line(out, "app", "none is built", ", so the key is a comment");
    report_line(out, "mapping", settings->mapping, "");
    for (size_t i = 0; i < settings->fresh.count; i++)
        report_line(out, "fresh", settings->fresh.items[i], kinds[target->kind]);
    report_line(out, "merge", settings->merge, "");
    report_line(out, "reference", settings->reference, " (a compile rewrites it)");
}

static const char *next_step(const hs_planned_target *first)
{
    if (first->kind == HS_PLACE_NONE)
        return "No profile was found, and `hotset update` fails until `fresh` has one.";
    if (first->has_wildcards && first->settings.apps.count == 0)
        return "Wildcards need the app: build it and set `app`, then run `hotset update`.";
    return "Check its paths, then run `hotset update`.";
}

bool hs_init(hs_buffer *report, const hs_settings *given, hs_error *error)
{
    if (given->target && !hs_store_accepts_name(given->target))
        return hs_config_refuse_name(error, given->target);
    if (given->reference && given->store && strcmp(given->store, "none") != 0)
        return hs_fail(error, HS_USAGE, "--reference takes the place of --store") ||
               hs_hint(error, "give one of them");
    if (!given->force && hs_file_kind_of(HS_CONFIG_NAME) != HS_FILE_MISSING)
        return hs_fail(error, HS_USAGE, HS_CONFIG_NAME " is there already") ||
               hs_hint(error, "edit it, or replace it with --force");

    hs_plan plan = hs_plan_make(report->arena, given);
    hs_buffer text = {report->arena};
    hs_buffer_string(&text, "# A target's keys are the flags of `hotset update --help`.\n"
                            "# Paths are relative to this file.\n"
                            "schema: 1\ntargets:\n");
    for (size_t i = 0; i < plan.count; i++) {
        write_target(&text, &plan.items[i], i == 0);
        report_target(report, &plan.items[i]);
    }
    hs_buffer_format(report, "Wrote " HS_CONFIG_NAME ". %s\n", next_step(&plan.items[0]));
    return hs_output_write(HS_CONFIG_NAME, hs_buffer_view(&text), error);
}
