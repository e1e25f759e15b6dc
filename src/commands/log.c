#include "commands/log.h"

#include "engine/base_record.h"
#include "engine/decision.h"
#include "store/history/nearest.h"

static json_t *describe(const hs_record *record, hs_repository *repository)
{
    json_t *decisions = json_array();
    for (size_t i = 0; i < record->runs.count; i++)
        json_array_append(decisions, record->runs.items[i].decision);
    const char *subject = repository ? hs_repository_subject(repository, record->revision) : "";
    return json_pack("{so so so so}", "revision", hs_json_string(record->revision), "subject",
                     hs_json_string(subject[0] ? subject : NULL), "sequence",
                     hs_json_count(record->sequence), "decisions", decisions);
}

bool hs_list_records(json_t **out, hs_arena *arena, const hs_settings *settings, bool takes_all,
                     hs_error *error)
{
    hs_stores stores = {arena};
    hs_target target;
    hs_strings recorded, listed;
    hs_settings *own = HS_NEW(arena, hs_settings, 1);
    *own = *settings;
    own->base = NULL; /* that of hotset.yaml is for updates */
    settings = own;
    if (!hs_target_open_store(&target, &stores, settings, error))
        return false;
    if (!target.store)
        return hs_fail(error, HS_USAGE, "the target %s has no store", settings->target);
    if (!hs_store_list_revisions(&recorded, target.store, settings->target, error))
        return false;
    bool has_history = target.repository && !takes_all && recorded.count;
    if (has_history && !hs_target_open(&target, &stores, settings, error))
        return false;
    has_history = has_history && target.repository;
    hs_base base = {0};
    if (!(has_history
              ? hs_history_list(&listed, target.repository, target.revision, &recorded, error) &&
                    hs_base_choose(&base, &target, false, error)
              : hs_store_list_latest(&listed, target.store, settings->target, SIZE_MAX, error)))
        return false;
    if (listed.count < recorded.count)
        hs_note("--all also lists %s off this history",
                hs_format_noun(arena, recorded.count - listed.count, "record"));

    json_t *all = hs_json_own(arena, json_array());
    for (size_t i = 0; i < listed.count; i++) {
        hs_record *record;
        if (!hs_store_read(&record, target.store, settings->target, listed.items[i],
                           HS_RECORD_SUMMARY, error))
            return false;
        if (record)
            json_array_append_new(all, describe(record, target.repository));
    }
    *out = hs_json_own(
        arena, json_pack("{si ss sO}", "schema", 1, "target", settings->target, "records", all));
    hs_placements adopted = hs_base_list_adopted(arena, &base);
    hs_placements_to_json(*out, "adopted", &adopted);
    hs_placements_to_json(*out, "left_behind", &base.sources.left_behind);
    return true;
}
