#include "engine/decision_text.h"

#include "store/revision.h"

enum { SHOWN_INPUTS = 3, SHOWN_PACKAGES = 3 };

const char *hs_decision_explain(const char *reason)
{
    static const char *const sentences[] = {
        [HS_REASON_FORCED] = "--force was given",
        [HS_REASON_EMPTY] = "there is no hot method and no class",
        [HS_REASON_FIRST_PROFILE] = "there was no reference yet",
        [HS_REASON_NEW_METHODS] = "the new hot methods reach their threshold",
        [HS_REASON_NEW_CLASSES] = "the new classes reach their threshold",
        [HS_REASON_STALE] = "too much of the reference is out of date",
        [HS_REASON_SMALL_DELTA] = "too little has changed",
    };
    for (hs_reason known = 0; known < HS_COUNT(sentences); known++)
        if (strcmp(hs_reason_name(known), reason) == 0)
            return sentences[known];
    return "no cause is known";
}

/* Writes nothing for no value. */
static void write_value(hs_buffer *out, const char *before, const char *value)
{
    if (!value || !value[0])
        return;
    hs_buffer_string(out, before);
    hs_buffer_escape(out, hs_text_of(hs_revision_shorten(out->arena, value)));
}

static void write_inputs(hs_buffer *out, const hs_decision *decision)
{
    hs_arena *arena = out->arena;
    for (size_t i = 0; i < HS_MIN(decision->inputs.count, SHOWN_INPUTS); i++) {
        const hs_decision_input *input = &decision->inputs.items[i];
        write_value(out, i ? "           " : "  read     ", input->name);
        if (strcmp(input->status, HS_INPUT_READ) == 0)
            hs_buffer_format(out, ": %s, %s\n", hs_format_noun(arena, input->methods, "method"),
                             hs_format_noun(arena, input->classes, "class"));
        else if (strcmp(input->status, HS_INPUT_SKIPPED) == 0)
            hs_buffer_string(out, ": skipped\n");
        else
            hs_buffer_string(out, ": merged before\n");
    }
    if (decision->input_count > SHOWN_INPUTS)
        hs_buffer_format(out, "           and %s more\n",
                         hs_format_count(arena, decision->input_count - SHOWN_INPUTS));
    if (decision->skipped_count)
        hs_buffer_format(out, "  skipped  %s\n",
                         hs_format_noun(arena, decision->skipped_count, "bad profile"));
    if (decision->input_count == 0)
        hs_buffer_string(out, "  read     no fresh profile\n");
}

static void write_if_any(hs_buffer *out, uint64_t count, const char *what)
{
    if (count)
        hs_buffer_format(out, ", %s %s", hs_format_count(out->arena, count), what);
}

static void write_numbers(hs_buffer *out, const hs_decision *decision, hs_kind kind)
{
    const hs_change *change = &decision->changes[kind];
    hs_buffer_format(out, "  %s  %s new, threshold %s; %s in the reference",
                     kind == HS_METHOD ? "methods" : "classes",
                     hs_format_count(out->arena, change->added),
                     hs_format_count(out->arena, decision->thresholds[kind]),
                     hs_format_count(out->arena, change->reference));
    write_if_any(out, change->lost, "lost");
    write_if_any(out, change->dropped, "dropped");
    write_if_any(out, change->carried, "carried");
    write_if_any(out, change->expired, "expired");
    write_if_any(out, change->unmatched, "unmatched");
    write_if_any(out, change->unbound, "unbound");
    hs_buffer_char(out, '\n');
}

static void write_packages(hs_buffer *out, const hs_groups *packages)
{
    for (size_t i = 0; i < HS_MIN(packages->count, SHOWN_PACKAGES); i++) {
        const hs_group *package = &packages->items[i];
        hs_buffer_string(out, i ? ", " : "  new in   ");
        hs_buffer_escape(out, package->name.size ? package->name : HS_TEXT("(no package)"));
        hs_buffer_format(out, " %s", hs_format_count(out->arena, package->methods));
    }
    if (packages->count)
        hs_buffer_char(out, '\n');
}

void hs_decision_write_adopted(hs_buffer *out, const char *indent, const hs_placements *adopted)
{
    for (size_t i = 0; i < adopted->count; i++) {
        hs_placement place = adopted->items[i];
        hs_buffer_string(out, indent);
        write_value(out, "adopted  ", place.revision);
        if (strcmp(place.commit, place.revision) == 0)
            hs_buffer_string(out, ", an ancestor that the base was not built on");
        else
            write_value(out, ", whose change came with ", place.commit);
        hs_buffer_char(out, '\n');
    }
}

void hs_decision_summarise(hs_buffer *out, const hs_decision *decision)
{
    write_value(out, "", decision->target);
    write_value(out, " at ", decision->revision);
    write_value(out, ", from ", decision->base);
    write_value(out, ": ", decision->verdict);
    write_value(out, " (", decision->reason);
    hs_buffer_format(out, "), since %s\n", hs_decision_explain(decision->reason));
    hs_decision_write_adopted(out, "  ", &decision->adopted);
    write_inputs(out, decision);
    for (hs_kind kind = 0; kind < HS_KIND_COUNT; kind++)
        write_numbers(out, decision, kind);
    if (decision->startup_rules)
        hs_buffer_format(out, "  startup  %s in a list of their own\n",
                         hs_format_noun(out->arena, decision->startup_rules, "rule"));
    write_packages(out, &decision->packages);
}
