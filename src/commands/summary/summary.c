#include "commands/summary/summary.h"

#include "base/path.h"
#include "commands/summary/effect.h"
#include "commands/summary/markdown.h"
#include "engine/decision_text.h"
#include "engine/products.h"

static void write_packages(hs_buffer *out, const hs_groups *packages)
{
    for (size_t i = 0; i < HS_MIN(packages->count, HS_MOST_ROWS); i++) {
        const hs_group *package = &packages->items[i];
        hs_buffer_string(out, i ? "| " : "\n| New hot methods in | count |\n| --- | ---: |\n| ");
        hs_markdown_package(out, hs_text_copy(out->arena, package->name).data);
        hs_markdown_cell(out, package->methods);
        hs_buffer_string(out, " |\n");
    }
}

static void write_inputs(hs_buffer *out, const hs_decision *decision)
{
    size_t shown = HS_MIN(decision->inputs.count, HS_MOST_ROWS);
    uint64_t count = HS_MAX(decision->input_count, decision->inputs.count);
    if (decision->skipped_count)
        hs_buffer_format(out, "\n**%s skipped.**\n",
                         hs_format_noun(out->arena, decision->skipped_count, "bad profile"));
    if (shown == 0)
        return;
    hs_buffer_format(out,
                     "\n<details><summary>%s</summary>\n\n| Profile | methods | classes | status "
                     "|\n| --- | ---: | ---: | --- |\n",
                     hs_format_noun(out->arena, count, "fresh profile"));
    for (size_t i = 0; i < shown; i++) {
        const hs_decision_input *input = &decision->inputs.items[i];
        hs_buffer_string(out, "| ");
        hs_markdown_code(out, input->name);
        hs_markdown_cell(out, input->methods);
        hs_markdown_cell(out, input->classes);
        hs_markdown_value(out, " | ", input->status);
        hs_buffer_string(out, " |\n");
    }
    if (count > shown)
        hs_buffer_format(out, "| and %s more | | | |\n",
                         hs_format_count(out->arena, count - shown));
    hs_buffer_string(out, "\n</details>\n");
}

static void write_numbers(hs_buffer *out, const hs_decision *decision)
{
    /* Entries expire in a union, and are dropped by a recording that is followed. */
    hs_buffer_format(out,
                     "| | reference | new | threshold | lost | carried | %s | unmatched |\n"
                     "| --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |\n",
                     decision->follows ? "dropped" : "expired");
    for (hs_kind kind = 0; kind < HS_KIND_COUNT; kind++) {
        const hs_change *change = &decision->changes[kind];
        const uint64_t cells[] = {
            change->reference, change->added,   decision->thresholds[kind],
            change->lost,      change->carried, change->expired + change->dropped,
            change->unmatched};
        hs_buffer_string(out, kind == HS_METHOD ? "| hot methods" : "| classes");
        for (size_t i = 0; i < HS_COUNT(cells); i++)
            hs_markdown_cell(out, cells[i]);
        hs_buffer_string(out, " |\n");
    }
}

static void write_placements(hs_buffer *out, const char *before, const hs_placements *placements,
                             const char *between)
{
    for (size_t i = 0; i < HS_MIN(placements->count, HS_MOST_ROWS); i++) {
        hs_placement place = placements->items[i];
        hs_markdown_value(out, before, place.revision);
        if (strcmp(place.commit, place.revision) != 0)
            hs_markdown_value(out, between, place.commit);
        hs_buffer_string(out, ".\n\n");
    }
}

/* The verdict needs no escaping, since check_decision allows only the two known ones. */
static void write_decision(hs_buffer *out, const hs_decision *decision)
{
    hs_buffer_string(out, "### hotset");
    hs_markdown_value(out, " ", decision->target);
    hs_buffer_format(out, ": %s\n\nThe verdict", decision->verdict);
    hs_markdown_value(out, " at ", decision->revision);
    hs_markdown_value(out, ", from ", decision->base);
    hs_buffer_format(out, "%s is **%s**", decision->base ? "," : "", decision->verdict);
    hs_markdown_value(out, " (", decision->reason);
    hs_buffer_format(out, "), since %s.\n\n", hs_decision_explain(decision->reason));
    write_placements(out, "It adopts the record of ", &decision->adopted,
                     ", whose change came with ");
    write_placements(out, "**Left behind:** the record of ", &decision->left_behind,
                     ", which may have been rewritten as ");
    if (json_is_object(decision->effect)) {
        hs_summary_write_effect(out, decision);
        hs_buffer_string(out, "**Running totals** since the last compile, which decide. Lost and "
                              "carried count only what it listed:\n\n");
    }
    write_numbers(out, decision);
    if (decision->is_measured)
        hs_buffer_format(out, "\nWith these changes, the profile lists %s of code.\n",
                         hs_format_noun(out->arena, decision->code_bytes, "byte"));
    write_packages(out, &decision->packages);
    write_inputs(out, decision);
}

static bool check_decision(const json_t *decision, const char *path, hs_error *error)
{
    hs_text verdict = hs_text_of(hs_json_string_at(decision, "verdict"));
    if (hs_json_count_at(decision, "schema") > HS_DECISION_SCHEMA)
        return hs_fail(error, HS_BAD_INPUT, "%s is of a later schema than %d", path,
                       HS_DECISION_SCHEMA) ||
               hs_hint(error, "use the hotset that wrote it");
    return ((hs_text_is(verdict, HS_VERDICT_COMPILE) || hs_text_is(verdict, HS_VERDICT_SKIP)) &&
            hs_json_string_at(decision, "reason")[0] &&
            json_is_object(json_object_get(decision, "methods")) &&
            json_is_object(json_object_get(decision, "classes"))) ||
           hs_fail(error, HS_BAD_INPUT, "%s holds no decision", path) ||
           hs_hint(error, "give the " HS_DECISION_FILE " that `hotset update` writes");
}

bool hs_summary_write(hs_buffer *out, const hs_strings *paths, hs_error *error)
{
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        hs_file file;
        json_t *decision;
        if (hs_file_kind_of(path) == HS_FILE_FOLDER)
            path = hs_path_join(out->arena, path, HS_DECISION_FILE);
        if (!hs_file_read(&file, out->arena, path, error) ||
            !hs_json_parse(&decision, out->arena, file.bytes, path, error) ||
            !check_decision(decision, path, error))
            return false;
        hs_buffer_string(out, i ? "\n" : "");
        write_decision(out, hs_decision_from_json(out->arena, decision));
    }
    return true;
}
