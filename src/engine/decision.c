#include "engine/decision.h"

static const char *const kind_keys[HS_KIND_COUNT] = {"methods", "classes"};

bool hs_decision_compiles(const hs_decision *decision)
{
    return strcmp(decision->verdict, HS_VERDICT_COMPILE) == 0;
}

static json_t *change_to_json(const hs_change *change, uint64_t threshold)
{
    json_t *json = json_object();
    hs_json_set_count(json, "reference", change->reference);
    hs_json_set_count(json, "new", change->added);
    hs_json_set_count(json, "lost", change->lost);
    hs_json_set_count(json, "dropped", change->dropped);
    hs_json_set_count(json, "unmatched", change->unmatched);
    hs_json_set_count(json, "threshold", threshold);
    hs_json_set_count(json, "unbound", change->unbound);
    hs_json_set_count(json, "expired", change->expired);
    hs_json_set_count(json, "carried", change->carried);
    return json;
}

static hs_change change_from_json(const json_t *json)
{
    return (hs_change){
        .reference = hs_json_count_at(json, "reference"),
        .added = hs_json_count_at(json, "new"),
        .lost = hs_json_count_at(json, "lost"),
        .dropped = hs_json_count_at(json, "dropped"),
        .unmatched = hs_json_count_at(json, "unmatched"),
        .unbound = hs_json_count_at(json, "unbound"),
        .expired = hs_json_count_at(json, "expired"),
        .carried = hs_json_count_at(json, "carried"),
    };
}

static json_t *input_to_json(const hs_decision_input *input)
{
    json_t *json = json_object();
    json_object_set_new(json, "name", hs_json_string(input->name));
    json_object_set_new(json, "format", hs_json_string(input->format));
    json_object_set_new(json, "digest", hs_json_string(input->digest));
    hs_json_set_count(json, "methods", input->methods);
    hs_json_set_count(json, "classes", input->classes);
    json_object_set_new(json, "status", hs_json_string(input->status));
    return json;
}

static hs_decision_input input_from_json(const json_t *json)
{
    return (hs_decision_input){
        .name = hs_json_string_at(json, "name"),
        .format = hs_json_string_at(json, "format"),
        .digest = hs_json_string_at(json, "digest"),
        .methods = hs_json_count_at(json, "methods"),
        .classes = hs_json_count_at(json, "classes"),
        .status = hs_json_string_at(json, "status"),
    };
}

void hs_placements_to_json(json_t *object, const char *key, const hs_placements *placements)
{
    if (placements->count == 0)
        return;
    json_t *list = json_array();
    for (size_t i = 0; i < placements->count; i++)
        json_array_append_new(
            list, json_pack("{so so}", "revision", hs_json_string(placements->items[i].revision),
                            "commit", hs_json_string(placements->items[i].commit)));
    json_object_set_new(object, key, list);
}

hs_placements hs_placements_from_json(hs_arena *arena, const json_t *object, const char *key)
{
    const json_t *list = json_object_get(object, key);
    hs_placements placements = {0};
    for (size_t i = 0; i < json_array_size(list); i++)
        HS_PUSH(arena, &placements,
                (hs_placement){hs_json_string_at(json_array_get(list, i), "revision"),
                               hs_json_string_at(json_array_get(list, i), "commit")});
    return placements;
}

json_t *hs_decision_to_json(hs_arena *arena, const hs_decision *decision)
{
    if (decision->source)
        return hs_json_own(arena, json_incref(decision->source));
    json_t *json = hs_json_own(arena, json_object()), *inputs = json_array();
    hs_json_set_count(json, "schema", HS_DECISION_SCHEMA);
    json_object_set_new(json, "target", hs_json_string(decision->target));
    json_object_set_new(json, "revision", hs_json_string(decision->revision));
    json_object_set_new(json, "base", hs_json_string(decision->base));
    hs_placements_to_json(json, "adopted", &decision->adopted);
    hs_placements_to_json(json, "left_behind", &decision->left_behind);
    json_object_set_new(json, "merge", json_string(decision->follows ? "follow" : "union"));
    json_object_set_new(json, "verdict", hs_json_string(decision->verdict));
    json_object_set_new(json, "reason", hs_json_string(decision->reason));
    for (hs_kind kind = 0; kind < HS_KIND_COUNT; kind++)
        json_object_set_new(json, kind_keys[kind],
                            change_to_json(&decision->changes[kind], decision->thresholds[kind]));
    if (decision->startup_rules)
        hs_json_set_count(json, "startup_rules", decision->startup_rules);
    if (decision->is_measured)
        hs_json_set_count(json, "code_bytes", decision->code_bytes);
    if (decision->effect)
        json_object_set(json, "effect", decision->effect);
    json_object_set_new(json, "packages", hs_groups_to_json(&decision->packages));
    json_object_set_new(json, "runtime", hs_json_string(decision->runtime));
    json_object_set(json, "app", decision->app);
    hs_json_set_count(json, "input_count", decision->input_count);
    hs_json_set_count(json, "skipped_count", decision->skipped_count);
    for (size_t i = 0; i < decision->inputs.count; i++)
        json_array_append_new(inputs, input_to_json(&decision->inputs.items[i]));
    json_object_set_new(json, "inputs", inputs);
    return json;
}

static const char *revision_at(const json_t *json, const char *key)
{
    const char *revision = hs_json_string_at(json, key);
    return revision[0] ? revision : NULL;
}

const hs_decision *hs_decision_from_json(hs_arena *arena, json_t *json)
{
    hs_decision *decision = HS_NEW(arena, hs_decision, 1);
    *decision = (hs_decision){
        .target = hs_json_string_at(json, "target"),
        .revision = revision_at(json, "revision"),
        .base = revision_at(json, "base"),
        .adopted = hs_placements_from_json(arena, json, "adopted"),
        .left_behind = hs_placements_from_json(arena, json, "left_behind"),
        .follows = hs_json_is(json, "merge", "follow"),
        .startup_rules = hs_json_count_at(json, "startup_rules"),
        .is_measured = json_is_integer(json_object_get(json, "code_bytes")),
        .code_bytes = hs_json_count_at(json, "code_bytes"),
        .effect = json_object_get(json, "effect"),
        .verdict = hs_json_string_at(json, "verdict"),
        .reason = hs_json_string_at(json, "reason"),
        .packages = hs_groups_from_json(arena, json_object_get(json, "packages")),
        .runtime = hs_json_string_at(json, "runtime"),
        .app = json_object_get(json, "app"),
        .input_count = hs_json_count_at(json, "input_count"),
        .skipped_count = hs_json_count_at(json, "skipped_count"),
        .source = json,
    };
    for (hs_kind kind = 0; kind < HS_KIND_COUNT; kind++) {
        const json_t *change = json_object_get(json, kind_keys[kind]);
        decision->changes[kind] = change_from_json(change);
        decision->thresholds[kind] = hs_json_count_at(change, "threshold");
    }
    const json_t *inputs = json_object_get(json, "inputs");
    for (size_t i = 0; i < json_array_size(inputs); i++)
        HS_PUSH(arena, &decision->inputs, input_from_json(json_array_get(inputs, i)));
    return decision;
}

const hs_decision *hs_decision_of_record(hs_arena *arena, const hs_record *record)
{
    json_t *json = record ? hs_record_decision(record) : NULL;
    return json ? hs_decision_from_json(arena, json) : NULL;
}

static void append_placements(json_t *json, hs_arena *arena, const char *key,
                              const hs_placements *more)
{
    hs_placements all = hs_placements_from_json(arena, json, key);
    for (size_t i = 0; i < more->count; i++)
        HS_PUSH(arena, &all, more->items[i]);
    hs_placements_to_json(json, key, &all);
}

const hs_decision *hs_decision_for_export(hs_arena *arena, const hs_decision *decision,
                                          const hs_placements *adopted,
                                          const hs_placements *left_behind, uint64_t startup_rules)
{
    json_t *copy = hs_json_own(arena, json_copy(hs_decision_to_json(arena, decision)));
    append_placements(copy, arena, "adopted", adopted);
    append_placements(copy, arena, "left_behind", left_behind);
    json_object_del(copy, "startup_rules");
    if (startup_rules)
        hs_json_set_count(copy, "startup_rules", startup_rules);
    return hs_decision_from_json(arena, copy);
}
