#include "commands/update/recording.h"

#include "commands/update/digest.h"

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

bool hs_recording_is_added_to(const hs_job *job, const hs_record *record)
{
    return hs_recording_is_last_followed(job, record) && record->followed.has_additions;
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
    followed->has_additions = job->fresh.additions.entries.count ||
                              (followed->has_additions && (is_known || !hs_job_follows(job)));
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
                              is_known && followed->has_carried, followed->has_additions};
}
