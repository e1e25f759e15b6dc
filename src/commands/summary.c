#include "commands/summary.h"

#include "base/path.h"
#include "engine/decision_text.h"
#include "engine/products.h"
#include "store/revision.h"

/* GitHub takes 65,536 characters in a comment. */
enum { MOST_ROWS = 10, LONGEST_NAME = 200 };

/* A code span is the one place where GitHub and GitLab see no markup, mention, link or emoji. A bar
 * would still end a table's cell, so it is written as control characters are. */
static void write_code(hs_buffer *out, const char *string)
{
    hs_buffer inside = {out->arena};
    hs_text rest = hs_text_of(string[0] ? string : " ");
    size_t longest_run = 0;
    for (size_t run = 0; rest.size && inside.size < LONGEST_NAME;) {
        uint32_t character = 0;
        size_t size = HS_MAX(hs_text_character(&character, rest), 1);
        run = character == '`' ? run + 1 : 0;
        longest_run = HS_MAX(longest_run, run);
        if (character < ' ' || character == '|' || character == 0x7f)
            hs_buffer_format(&inside, "\\x%02x", (unsigned char)rest.data[0]);
        else
            hs_buffer_text(&inside, hs_text_slice(rest, 0, size));
        rest = hs_text_from(rest, size);
    }
    const char *padding = longest_run ? " " : "";
    memset(hs_buffer_extend(out, longest_run + 1), '`', longest_run + 1);
    hs_buffer_format(out, "%s%.*s%s%s", padding, HS_SHOW(inside), rest.size ? "..." : "", padding);
    memset(hs_buffer_extend(out, longest_run + 1), '`', longest_run + 1);
}

/* Writes nothing for no value. */
static void write_value(hs_buffer *out, const char *before, const char *value)
{
    if (!value || !value[0])
        return;
    hs_buffer_string(out, before);
    write_code(out, hs_revision_shorten(out->arena, value));
}

static void write_cell(hs_buffer *out, uint64_t count)
{
    hs_buffer_format(out, " | %s", hs_format_count(out->arena, count));
}

static void write_packages(hs_buffer *out, const hs_groups *packages)
{
    for (size_t i = 0; i < HS_MIN(packages->count, MOST_ROWS); i++) {
        const hs_group *package = &packages->items[i];
        hs_buffer_string(out, i ? "| " : "\n| New hot methods in | count |\n| --- | ---: |\n| ");
        if (package->name.size)
            write_code(out, hs_text_copy(out->arena, package->name).data);
        else
            hs_buffer_string(out, "no package");
        write_cell(out, package->methods);
        hs_buffer_string(out, " |\n");
    }
}

static void write_inputs(hs_buffer *out, const hs_decision *decision)
{
    size_t shown = HS_MIN(decision->inputs.count, MOST_ROWS);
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
        write_code(out, input->name);
        write_cell(out, input->methods);
        write_cell(out, input->classes);
        write_value(out, " | ", input->status);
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
            write_cell(out, cells[i]);
        hs_buffer_string(out, " |\n");
    }
}

static void write_placements(hs_buffer *out, const char *before, const hs_placements *placements,
                             const char *between)
{
    for (size_t i = 0; i < HS_MIN(placements->count, MOST_ROWS); i++) {
        hs_placement place = placements->items[i];
        write_value(out, before, place.revision);
        if (strcmp(place.commit, place.revision) != 0)
            write_value(out, between, place.commit);
        hs_buffer_string(out, ".\n\n");
    }
}

/* The verdict needs no escaping, since check_decision allows only the two known ones. */
static void write_decision(hs_buffer *out, const hs_decision *decision)
{
    hs_buffer_string(out, "### hotset");
    write_value(out, " ", decision->target);
    hs_buffer_format(out, ": %s\n\nThe verdict", decision->verdict);
    write_value(out, " at ", decision->revision);
    write_value(out, ", from ", decision->base);
    hs_buffer_format(out, "%s is **%s**", decision->base ? "," : "", decision->verdict);
    write_value(out, " (", decision->reason);
    hs_buffer_format(out, "), since %s.\n\n", hs_decision_explain(decision->reason));
    write_placements(out, "It adopts the record of ", &decision->adopted,
                     ", whose change came with ");
    write_placements(out, "**Left behind:** the record of ", &decision->left_behind,
                     ", which may have been rewritten as ");
    write_numbers(out, decision);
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
