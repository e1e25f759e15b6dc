/* --generate-test-profile. */
#include "compat/profman/files.h"

int hs_profman_randomise(const hs_profman *job)
{
    hs_art_profile profile = hs_art_profile_new(job->arena, HS_ART_015);
    hs_app app = hs_profman_open_app(job);
    hs_handle output = {job->random_output};
    hs_error error;
    for (size_t i = 0; job->android >= 14 && i < app.dexes.count; i++)
        app.dexes.items[i].location = app.dexes.items[i].key.data;
    bool done = hs_handle_check_output(job->arena, &output, &error) &&
                (job->apks.count ? hs_art_randomise_app(&profile, &app, &job->random, &error)
                                 : hs_art_randomise(&profile, &job->random, &error)) &&
                hs_profman_save(job, &output, &profile, &error);
    return done ? 0 : hs_profman_fail(HS_PROFMAN_FAILED, &error);
}
