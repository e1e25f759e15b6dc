#include "commands/update/recording.h"

#include "commands/update/digest.h"
#include "store/revision.h"

static hs_inputs without_traces(const hs_inputs *fresh)
{
    hs_inputs recording = {fresh->arena};
    for (size_t i = 0; i < fresh->files.count; i++)
        if (!fresh->files.items[i].reader->only_adds)
            HS_PUSH(fresh->arena, &recording.files, fresh->files.items[i]);
    return recording;
}

static const char *digest_recording(const hs_job *job)
{
    hs_inputs recording = without_traces(&job->fresh);
    return hs_format(job->build.arena, "%s",
                     hs_digest_of_recording(&recording, &job->fresh_startup).hex);
}

bool hs_recording_is_last_followed(const hs_job *job, const hs_record *record)
{
    if (!hs_settings_follow(job->build.settings) || !record)
        return false;
    if (job->fresh.files.count && !without_traces(&job->fresh).files.count)
        return true;
    return record->followed.digest && strcmp(record->followed.digest, digest_recording(job)) == 0;
}

static const char *name_trace(hs_arena *arena, hs_text revision, hs_text input)
{
    return hs_text_as_utf8(
               arena, hs_text_of(hs_format(arena, "%.*s %.*s", HS_SHOW(revision), HS_SHOW(input))))
        .data;
}

/* The earlier ones, and the job's own. */
static hs_strings list_traces(const hs_job *job, const hs_strings *earlier)
{
    hs_arena *arena = job->build.arena;
    hs_strings traces = {0};
    for (size_t i = 0; i < earlier->count; i++)
        HS_PUSH(arena, &traces, earlier->items[i]);
    for (size_t i = 0; job->target.store && i < job->fresh.files.count; i++) {
        const hs_input *input = &job->fresh.files.items[i];
        if (input->reader->only_adds)
            HS_PUSH(arena, &traces,
                    name_trace(arena, hs_revision_for_origin(job->target.revision),
                               hs_text_of(input->name)));
    }
    return traces;
}

hs_profile hs_recording_list_traced(const hs_job *job, const hs_reference *list)
{
    hs_arena *arena = job->build.arena;
    hs_names traces = hs_names_of(arena, &job->followed.traces);
    hs_profile traced = {arena};
    const hs_profile *parts[] = {&list->bound, &list->pending};
    const hs_origin *last = NULL;
    bool is_traced = false;
    for (size_t part = 0; traces.texts.count && part < HS_COUNT(parts); part++) {
        for (size_t i = 0; i < parts[part]->entries.count; i++) {
            const hs_entry *entry = &parts[part]->entries.items[i];
            if (entry->origin != last)
                is_traced =
                    hs_names_find(&traces, hs_text_of(name_trace(
                                               arena, hs_origin_fact(entry->origin, HS_FACT_SEEN),
                                               hs_origin_fact(entry->origin, HS_FACT_INPUT)))) !=
                    HS_NONE;
            last = entry->origin;
            if (is_traced && entry->presence != HS_ABSENT)
                hs_profile_add(&traced, *entry);
        }
    }
    hs_profile_seal(&traced);
    return traced;
}

static uint64_t count_unknown(const hs_profile *bound)
{
    uint64_t count = 0;
    for (size_t i = 0; i < bound->entries.count; i++)
        count += bound->entries.items[i].presence == HS_ABSENT ||
                 bound->entries.items[i].presence == HS_UNLISTED;
    return count;
}

static bool is_any_passed_over(const hs_inputs *inputs)
{
    for (size_t i = 0; i < inputs->files.count; i++)
        if (inputs->files.items[i].is_passed_over && !inputs->files.items[i].reader->only_adds)
            return true;
    return false;
}

void hs_recording_follow_or_pass_over(hs_job *job, const hs_start *start)
{
    hs_followed *followed = &job->followed;
    bool is_known = hs_recording_is_last_followed(job, start->base);
    uint64_t unknown = count_unknown(&job->fresh.held);
    *followed = start->base && hs_settings_follow(job->build.settings) ? start->base->followed
                                                                       : (hs_followed){0};
    followed->has_carried |= start->carried.entries.count > 0;
    followed->traces =
        list_traces(job, is_known || !hs_job_follows(job) ? &followed->traces : &(hs_strings){0});
    if (!hs_job_follows(job))
        return;
    /* With no app, nothing shows that the renames have been reverted. */
    bool has_old_names =
        followed->has_carried && (unknown > followed->unknown || !job->build.apps.count);
    /* To follow only some of its files would drop what the others hold. */
    if (is_known && (has_old_names || is_any_passed_over(&job->fresh))) {
        hs_note(
            "this recording was followed before code was %s: passed over; record again to change "
            "the reference",
            has_old_names ? "renamed, so it has old names" : "changed");
        hs_inputs_pass_over(&job->fresh);
        hs_inputs_pass_over(&job->fresh_startup);
        job->has_read_fresh = false;
        return;
    }
    *followed = (hs_followed){digest_recording(job), job->target.revision, unknown,
                              is_known && followed->has_carried, followed->traces};
}
