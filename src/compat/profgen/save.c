#include "base/handle.h"
#include "compat/profgen/files.h"
#include "formats/art/file.h"
#include "formats/art/transcode.h"

bool hs_profgen_encode(hs_bytes *out, const hs_profgen *job, const hs_art_profile *profile,
                       const hs_art_metadata *metadata, hs_error *error)
{
    hs_arena *arena = job->arena;
    hs_art_profile converted = hs_art_profile_new(arena, job->version);
    hs_profile_size lost = {0};
    if (!hs_art_transcode(&converted, &lost, profile, metadata, error))
        return false;
    hs_art_settle(&converted);
    if (!hs_art_write_as(out, arena, &converted, HS_DIALECT_PROFGEN, error))
        return false;
    if (lost.classes || lost.caches)
        hs_warn("version %03d cannot hold %s and the receivers of %s", (int)job->version,
                hs_format_noun(arena, lost.classes, "class"),
                hs_format_noun(arena, lost.caches, "inline cache"));
    hs_art_warn_if_large(arena, *out, "profile");
    return true;
}

bool hs_profgen_stage(hs_outputs *outputs, const hs_profgen *job, const char *path,
                      hs_bytes content, hs_error *error)
{
    return hs_handle_check_output(job->arena, &(hs_handle){path}, error) &&
           hs_outputs_stage(outputs, path, content, error);
}

bool hs_profgen_save(const hs_profgen *job, hs_bytes content, hs_error *error)
{
    hs_outputs *outputs = hs_outputs_new(job->arena);
    return hs_profgen_stage(outputs, job, job->output, content, error) &&
           hs_outputs_publish(outputs, error);
}
