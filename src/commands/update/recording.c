#include "commands/update/recording.h"

#include "commands/update/digest.h"

static const char *digest_recording(const hs_job *job)
{
    return hs_format(job->build.arena, "%s",
                     hs_digest_of_recording(&job->fresh, &job->fresh_startup).hex);
}

bool hs_recording_is_last_followed(const hs_job *job, const hs_record *record)
{
    return record && record->followed.digest &&
           strcmp(record->followed.digest, digest_recording(job)) == 0;
}

bool hs_recording_note(hs_job *job, const hs_start *start)
{
    bool is_given = job->fresh.files.count > 0,
         is_known = hs_recording_is_last_followed(job, start->base);
    job->followed = (hs_followed){0};
    if (!hs_settings_follow(job->build.settings))
        return false;
    if (is_given && !is_known) {
        job->followed.digest = digest_recording(job);
    } else if (start->base) {
        job->followed = start->base->followed;
        job->followed.is_outdated |= start->carried.entries.count > 0;
    }
    return is_known && job->followed.is_outdated;
}
