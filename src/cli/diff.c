#include "commands/diff/diff.h"
#include "cli/commands.h"
#include "cli/facts.h"
#include "commands/diff/side.h"

enum { SHOWN_GROUPS = 15 };

typedef struct options {
    const char *target;
    bool summary;
} options;

static void write_entry(hs_buffer *out, const json_t *entry)
{
    const char *change = hs_json_string_at(entry, "change");
    const char *before = hs_json_string_at(entry, "before");
    const char *after = hs_json_string_at(entry, "after");
    const char *renumbered_to = hs_json_string_at(entry, "renumbered_to");
    if (json_object_get(entry, "renumbered_from"))
        return;
    if (renumbered_to[0])
        hs_buffer_string(out, "~ renumbered ");
    else if (strcmp(change, "flags") == 0)
        hs_buffer_format(out, "~ %s>%s ", before, after);
    else if (strcmp(change, "caches") == 0)
        hs_buffer_string(out, "~ caches ");
    else
        hs_buffer_format(out, "%c %-3s ", strcmp(change, "added") == 0 ? '+' : '-',
                         after[0] ? after : before);
    hs_buffer_escape(out, hs_text_of(hs_json_string_at(entry, "name")));
    if (renumbered_to[0]) {
        hs_buffer_string(out, " as ");
        hs_buffer_escape(out, hs_text_of(renumbered_to));
    }
    hs_buffer_char(out, '\n');
}

static void write_framing(hs_buffer *out, const char *before, const json_t *result)
{
    const json_t *framing = json_object_get(result, "apart_from");
    size_t count = json_array_size(framing);
    for (size_t i = 0; i < count; i++)
        hs_buffer_format(out, "%s%s",
                         i == 0          ? before
                         : i + 1 < count ? ", "
                                         : " and ",
                         json_string_value(json_array_get(framing, i)));
    hs_buffer_char(out, '\n');
}

/* JSON has a renumbered entry among the added and the removed too, and the text does not. */
static void set_apart(json_t *counts, uint64_t renumbered)
{
    hs_json_set_count(counts, "added", hs_json_count_at(counts, "added") - renumbered);
    hs_json_set_count(counts, "removed", hs_json_count_at(counts, "removed") - renumbered);
}

/* Returns how many were renumbered. */
static uint64_t write_counts(hs_buffer *out, const json_t *result, const char *kind)
{
    json_t *counts = json_object_get(result, kind);
    uint64_t renumbered = hs_json_count_at(json_object_get(result, "renumbered"), kind);
    set_apart(counts, renumbered);
    hs_buffer_format(out, "  %s  %s added, %s removed", kind,
                     hs_json_format_at(out->arena, counts, "added"),
                     hs_json_format_at(out->arena, counts, "removed"));
    if (renumbered)
        hs_buffer_format(out, ", %s renumbered", hs_format_count(out->arena, renumbered));
    if (hs_json_count_at(counts, "flags"))
        hs_buffer_format(out, ", %s with other flags only",
                         hs_json_format_at(out->arena, counts, "flags"));
    if (hs_json_count_at(counts, "caches"))
        hs_buffer_format(out, ", %s with other inline caches only",
                         hs_json_format_at(out->arena, counts, "caches"));
    hs_buffer_char(out, '\n');
    return renumbered;
}

static void write_differences(hs_buffer *out, const json_t *result)
{
    json_t *groups = json_object_get(result, "packages");
    size_t count = json_array_size(groups);
    uint64_t renumbered = write_counts(out, result, "methods");
    renumbered += write_counts(out, result, "classes");
    while (json_array_size(groups) > SHOWN_GROUPS)
        json_array_remove(groups, json_array_size(groups) - 1);
    for (size_t i = 0; i < json_array_size(groups); i++) {
        json_t *group = json_array_get(groups, i);
        set_apart(group, hs_json_count_at(group, "renumbered"));
        if (!renumbered)
            json_object_del(group, "renumbered");
    }
    hs_facts_write(out, hs_json_own(out->arena, json_pack("{sO}", "changed_most", groups)));
    if (count > SHOWN_GROUPS)
        hs_buffer_format(out, "    and %s more\n",
                         hs_format_count(out->arena, count - SHOWN_GROUPS));
    if (hs_json_is(result, "compared_by", "index"))
        hs_buffer_string(out, "  These are indices, which change from one build to the next; for "
                              "names, give --app or the APKs.\n");
}

/* hotset.yaml says where the records are, and nothing of the files that are compared. */
static bool find_store(hs_call *call, hs_error *error)
{
    const char *target = ((const options *)call->options)->target;
    hs_settings configured;
    if (!hs_side_is_revision(call->arena, call->operands.items[0]) &&
        !hs_side_is_revision(call->arena, call->operands.items[1]))
        return true;
    if (!hs_call_target(&configured, call, target, error))
        return false;
    call->settings.target = configured.target;
    call->settings.folder = configured.folder;
    call->settings.store = configured.store;
    return true;
}

static bool run(hs_call *call, hs_error *error)
{
    const char *a = call->operands.items[0], *b = call->operands.items[1];
    json_t *result;
    if (!find_store(call, error) || !hs_diff(&result, call->arena, &call->settings, a, b, error))
        return false;
    bool is_equal = json_is_true(json_object_get(result, "equal"));
    const json_t *entries = json_object_get(result, "entries");
    call->has_findings = call->settings.exit_code && !is_equal;
    if (((const options *)call->options)->summary)
        json_array_clear(json_object_get(result, "entries"));
    if (call->settings.json) {
        hs_json_write(&call->out, result);
        return true;
    }
    for (size_t i = 0; i < json_array_size(entries); i++)
        write_entry(&call->out, json_array_get(entries, i));
    hs_buffer_format(&call->out, "%s and %s %s", a, b, is_equal ? "are equal" : "differ");
    write_framing(&call->out, is_equal ? " but for " : ", also in ", result);
    if (!is_equal)
        write_differences(&call->out, result);
    if (json_is_true(json_object_get(result, "wildcards_as_text")))
        hs_buffer_string(&call->out, "  Wildcard rules were compared as text; to compare what they "
                                     "match, give --app.\n");
    return true;
}

const hs_command hs_diff_command = {
    .name = "diff",
    .summary = "compare two profiles, apps or revisions by what they mean",
    .usage = "A B [--app FILE]... [--mapping FILE] [FLAG...]",
    .description =
        "Each side is a profile, an APK or bundle with an embedded one, a .profm, or a revision.\n"
        "REV:path is a file as git has it at that revision, and :path as it is staged.\n"
        "Files with the same entries are equal, and what else tells them apart is named:\n"
        "order, checksums, keys, types, version or form. Lambdas and other synthetic code that\n"
        "only have new numbers are counted apart.",
    .example = "hotset diff first/baseline.prof second/baseline.prof\n"
               "hotset diff main:app/baseline-prof.txt app/baseline-prof.txt\n"
               "hotset diff v2.0 HEAD --summary",
    .least_operands = 2,
    .most_operands = 2,
    .settings = "@app store @counts json exit-code",
    .rewordings = {{"exit-code", "exit with 1 if they differ"}},
    .reads_config = true,
    .options = (const hs_option[]){{"target", HS_OPTION_TEXT, offsetof(options, target), "NAME",
                                    "whose records a revision stands for"},
                                   {"summary", HS_OPTION_SWITCH, offsetof(options, summary), NULL,
                                    "print the counts without the entries"},
                                   {0}},
    .options_size = sizeof(options),
    .run = run,
};
