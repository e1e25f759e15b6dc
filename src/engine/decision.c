#include "engine/decision.h"

#include "base/path.h"
#include "engine/build.h"
#include "engine/groups.h"
#include "engine/revision.h"

enum { SCHEMA = 1, MOST_INPUTS = 100, MOST_GROUPS = 10, SHOWN_INPUTS = 3, SHOWN_GROUPS = 3 };

static const char *const kind_names[HS_KIND_COUNT] = {"methods", "classes"};

static json_t *describe_change(const hs_question *question, hs_kind kind)
{
    const hs_change *change = &question->changes[kind];
    return json_pack("{so so so so so so so so}", "reference", hs_json_count(change->reference),
                     "new", hs_json_count(change->added), "lost", hs_json_count(change->lost),
                     "unmatched", hs_json_count(change->unmatched), "threshold",
                     hs_json_count(hs_verdict_threshold(question, kind)), "unbound",
                     hs_json_count(change->unbound), "expired", hs_json_count(change->expired),
                     "carried", hs_json_count(change->carried));
}

static json_t *describe_inputs(const hs_inputs *inputs)
{
    json_t *all = json_array();
    for (size_t i = 0; i < HS_MIN(inputs->files.count, MOST_INPUTS); i++) {
        const hs_input *input = &inputs->files.items[i];
        json_array_append_new(all,
                              json_pack("{so ss ss so so ss}", "name",
                                        hs_json_string(hs_path_name(input->file.path)), "format",
                                        input->reader->name, "digest", input->digest.hex, "methods",
                                        hs_json_count(input->size.methods), "classes",
                                        hs_json_count(input->size.classes), "status",
                                        input->is_skipped       ? "skipped"
                                        : input->is_passed_over ? "merged-before"
                                                                : "read"));
    }
    return all;
}

json_t *hs_decision_make(const hs_grounds *grounds, hs_build *build)
{
    hs_reason reason = hs_verdict_decide(&grounds->question);
    json_t *decision = hs_json_own(build->arena, json_object());
    json_object_set_new(decision, "schema", json_integer(SCHEMA));
    json_object_set_new(decision, "target", hs_json_string(build->settings->target));
    json_object_set_new(decision, "revision", hs_json_string(grounds->revision));
    json_object_set_new(decision, "base", hs_json_string(grounds->base));
    json_object_set_new(decision, "verdict",
                        json_string(hs_reason_compiles(reason) ? "compile" : "skip"));
    json_object_set_new(decision, "reason", json_string(hs_reason_name(reason)));
    for (hs_kind kind = 0; kind < HS_KIND_COUNT; kind++)
        json_object_set_new(decision, kind_names[kind], describe_change(&grounds->question, kind));
    json_object_set_new(decision, "packages",
                        hs_groups_describe(grounds->added, build->runtime, MOST_GROUPS));
    json_object_set_new(decision, "runtime", json_string(build->runtime->name));
    json_object_set_new(decision, "app", hs_build_describe(build));
    hs_json_set_count(decision, "input_count", grounds->fresh->files.count);
    hs_json_set_count(decision, "skipped_count", grounds->fresh->skipped);
    json_object_set_new(decision, "inputs", describe_inputs(grounds->fresh));
    return decision;
}

bool hs_decision_compiles(const json_t *decision)
{
    return hs_json_is(decision, "verdict", "compile");
}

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

/* A decision may come from a store, and so from anyone. */
static void write_member(hs_buffer *out, const char *before, const json_t *object, const char *key)
{
    const char *value = hs_json_string_at(object, key);
    hs_buffer_string(out, value[0] ? before : "");
    hs_buffer_escape(out, hs_text_of(hs_revision_shorten(out->arena, value)));
}

static void write_inputs(hs_buffer *out, const json_t *decision)
{
    const json_t *inputs = json_object_get(decision, "inputs");
    uint64_t count = hs_json_count_at(decision, "input_count");
    for (size_t i = 0; i < HS_MIN(json_array_size(inputs), SHOWN_INPUTS); i++) {
        const json_t *input = json_array_get(inputs, i);
        write_member(out, i ? "           " : "  read     ", input, "name");
        const char *status = hs_json_string_at(input, "status");
        if (strcmp(status, "read") != 0)
            hs_buffer_string(out,
                             strcmp(status, "skipped") == 0 ? ": skipped\n" : ": merged before\n");
        else
            hs_buffer_format(
                out, ": %s, %s\n",
                hs_format_noun(out->arena, hs_json_count_at(input, "methods"), "method"),
                hs_format_noun(out->arena, hs_json_count_at(input, "classes"), "class"));
    }
    if (count > SHOWN_INPUTS)
        hs_buffer_format(out, "           and %s more\n",
                         hs_format_count(out->arena, count - SHOWN_INPUTS));
    if (hs_json_count_at(decision, "skipped_count"))
        hs_buffer_format(
            out, "  skipped  %s\n",
            hs_format_noun(out->arena, hs_json_count_at(decision, "skipped_count"), "bad profile"));
    if (count == 0)
        hs_buffer_string(out, "  read     no fresh profile\n");
}

static void write_numbers(hs_buffer *out, const json_t *decision, const char *kind)
{
    const json_t *numbers = json_object_get(decision, kind);
    static const char *const if_any[] = {"lost", "carried", "expired", "unmatched", "unbound"};
    hs_buffer_format(out, "  %s  %s new, threshold %s; %s in the reference", kind,
                     hs_json_format_at(out->arena, numbers, "new"),
                     hs_json_format_at(out->arena, numbers, "threshold"),
                     hs_json_format_at(out->arena, numbers, "reference"));
    for (size_t i = 0; i < HS_COUNT(if_any); i++)
        if (hs_json_count_at(numbers, if_any[i]))
            hs_buffer_format(out, ", %s %s", hs_json_format_at(out->arena, numbers, if_any[i]),
                             if_any[i]);
    hs_buffer_char(out, '\n');
}

void hs_decision_summarise(hs_buffer *out, const json_t *decision)
{
    const json_t *groups = json_object_get(decision, "packages");
    write_member(out, "", decision, "target");
    write_member(out, " at ", decision, "revision");
    write_member(out, ", from ", decision, "base");
    write_member(out, ": ", decision, "verdict");
    write_member(out, " (", decision, "reason");
    hs_buffer_format(out, "), since %s\n",
                     hs_decision_explain(hs_json_string_at(decision, "reason")));
    write_inputs(out, decision);
    for (hs_kind kind = 0; kind < HS_KIND_COUNT; kind++)
        write_numbers(out, decision, kind_names[kind]);
    if (json_array_size(groups)) {
        hs_buffer_string(out, "  new in   ");
        hs_groups_write(out, groups, SHOWN_GROUPS);
        hs_buffer_char(out, '\n');
    }
}
