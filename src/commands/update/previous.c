#include "commands/update/previous.h"

#include "engine/carry.h"
#include "engine/decision.h"
#include "engine/translation.h"
#include "store/change_list.h"

static bool list_recorded(hs_profile *out, const hs_record *record, hs_error *error)
{
    hs_change_list changes;
    if (!hs_change_list_read(&changes, out->arena, record,
                             &record->runs.items[record->runs.count - 1], error))
        return false;
    for (size_t i = 0; i < changes.lines.count; i++) {
        const hs_changed *line = &changes.lines.items[i];
        if (!line->cause.size && (!line->listed_as.size || line->counted & HS_COUNTED_NEW))
            hs_profile_add(out, line->entry);
    }
    hs_profile_seal(out);
    return true;
}

/* Takes the record's entries, and then carries it. */
static bool take_and_carry(hs_previous *out, hs_record *record, hs_profile *changes,
                           hs_build *build, hs_error *error)
{
    const hs_decision *decision = hs_decision_of_record(build->arena, record);
    *out = (hs_previous){record->revision,
                         hs_record_current(&record->reference),
                         hs_record_list_stale(record),
                         {build->arena},
                         decision && decision->is_measured};
    hs_profile *entries = &out->entries;
    hs_profile_unite(entries, &record->pending);
    if ((decision && decision->follows && !hs_decision_compiles(decision) &&
         !list_recorded(&out->recorded, record, error)) ||
        !hs_carry_record(record, changes, build, error))
        return false;
    hs_seeker seeker = {entries};
    for (size_t i = 0; i < changes->entries.count; i++) {
        const hs_entry *change = &changes->entries.items[i];
        const hs_entry *found = hs_seeker_find(&seeker, change->kind, change->name);
        if (found)
            hs_record_rename(&entries->entries.items[found - entries->entries.items],
                             entries->arena, hs_origin_fact(change->origin, HS_FACT_NOW));
    }
    return true;
}

/* The run does not need that record, so it is no failure if the record cannot be used. */
static void take_first_parent(hs_previous *out, const char *revision, const hs_target *target,
                              hs_build *build)
{
    hs_record *record;
    hs_previous found;
    hs_error error;
    if (hs_store_read(&record, target->store, target->settings->target, revision, HS_RECORD_WHOLE,
                      &error) &&
        record && (!build->runtime || strcmp(record->runtime, build->runtime->name) == 0) &&
        !hs_translation_is_due(record, build) &&
        take_and_carry(&found, record, &(hs_profile){build->arena}, build, &error))
        *out = found;
}

bool hs_previous_find(hs_previous *out, hs_record **united, hs_profile *changes,
                      const hs_records *bases, const hs_base *base, const hs_target *target,
                      hs_build *build, hs_error *error)
{
    /* A later recording may have left a record no entries. */
    size_t first = 0;
    while (first < bases->count && hs_record_is_empty(bases->items[first]))
        first++;
    if ((first < bases->count &&
         !take_and_carry(out, bases->items[first], changes, build, error)) ||
        !hs_carry_and_unite(united, changes, bases, build, error))
        return false;
    if (base->before_change && out->revision && strcmp(base->before_change, out->revision) != 0)
        take_first_parent(out, base->before_change, target, build);
    return true;
}
