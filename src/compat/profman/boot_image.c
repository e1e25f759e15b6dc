/* --generate-boot-image-profile. */
#include "base/outputs.h"
#include "compat/profman/denylist.h"
#include "compat/profman/files.h"

enum { NO_PROFILE = 255, NO_DEX_FILE = 254, NOT_GENERATED = 252 };

static bool count_profile(hs_boot_image *image, const hs_profman *job, const hs_handle *input,
                          hs_error *error)
{
    hs_arena *scratch = hs_arena_new();
    hs_file file;
    hs_art_profile profile;
    bool done = hs_handle_read(&file, scratch, input, HS_TRY_SHARED, error) &&
                hs_profman_load(&profile, scratch, job, &file, HS_ART_016, NULL, error) &&
                hs_profman_require_version(&profile, HS_ART_016, file.path, error);
    if (done)
        hs_boot_image_count(image, &profile);
    hs_arena_free(scratch);
    return done;
}

static bool stage(hs_outputs *outputs, const char *path, const hs_buffer *text, hs_error *error)
{
    return hs_handle_check_output(text->arena, &(hs_handle){path}, error) &&
           hs_outputs_stage(outputs, path, hs_buffer_view(text), error);
}

static bool generate(const hs_profman *job, const hs_app *app, hs_error *error)
{
    hs_boot_options options = job->boot;
    if (!job->boot_output)
        return hs_fail(error, HS_USAGE, "--out-profile-path is missing");
    if (!hs_profman_read_denylist(&options.denylist, job, error))
        return false;
    hs_boot_image *image = hs_boot_image_new(job->arena, app, &options);
    for (size_t i = 0; i < job->profiles.count; i++)
        if (!count_profile(image, job, &job->profiles.items[i], error))
            return false;

    hs_buffer profile = {job->arena}, preloaded = {job->arena};
    hs_outputs *outputs = hs_outputs_new(job->arena);
    hs_boot_image_write_profile(&profile, image);
    hs_boot_image_write_preloaded(&preloaded, image);
    return stage(outputs, job->boot_output, &profile, error) &&
           (!job->preloaded_output || stage(outputs, job->preloaded_output, &preloaded, error)) &&
           hs_outputs_publish(outputs, error);
}

int hs_profman_boot_image(const hs_profman *job)
{
    hs_error error;
    if (job->profiles.count == 0 || job->profiles.items[0].is_descriptor) {
        hs_error_set(&error, HS_USAGE, "a boot image needs at least one --profile-file");
        return hs_profman_fail(NO_PROFILE, &error);
    }
    hs_app app = hs_profman_open_app(job);
    if (app.dexes.count == 0) {
        hs_error_set(&error, HS_USAGE, "a boot image needs the dex files of at least one --apk");
        return hs_profman_fail(NO_DEX_FILE, &error);
    }
    return generate(job, &app, &error) ? 0 : hs_profman_fail(NOT_GENERATED, &error);
}
