#include "engine/reference.h"

#include "engine/build.h"
#include "engine/inputs.h"
#include "engine/place.h"
#include "engine/table.h"

static hs_reference empty_reference(hs_arena *arena)
{
    return (hs_reference){{arena}, {arena}, {arena}};
}

bool hs_reference_of_record(hs_reference *out, hs_build *build, const hs_record *record,
                            hs_error *error)
{
    hs_arena *arena = build->arena;
    *out = empty_reference(arena);
    /* An empty record says nothing of its runtime: that is only the default. */
    if (!record || record->reference.entries.count + record->pending.entries.count == 0)
        return true;
    const char *name = hs_format(arena, "the record of %s at %s", record->target,
                                 hs_revision_shorten(arena, record->revision));
    const hs_runtime *runtime = hs_runtime_named(record->runtime);
    if (!runtime)
        return hs_fail(error, HS_IO, "%s is for the runtime `%s`, which this hotset does not know",
                       name, record->runtime);
    if (!hs_build_settle(build, runtime, name, error))
        return false;
    out->published = record->reference;
    out->bound = hs_profile_clone(arena, &record->reference);
    out->pending = hs_profile_clone(arena, &record->pending);
    hs_build_bind(&out->bound, build);
    hs_build_bind(&out->pending, build);
    return hs_build_check_fit(build, &out->bound, name, error);
}

bool hs_reference_of_file(hs_reference *out, hs_build *build, const hs_file *file, hs_error *error)
{
    hs_inputs inputs = {build->arena, .takes_empty_files = true};
    hs_inputs_add(&inputs, file);
    if (!hs_inputs_read(&inputs, build, error))
        return false;
    if (inputs.skipped)
        return hs_fail(error, HS_BAD_INPUT, "%s is the reference, which cannot be skipped",
                       file->path);
    *out = empty_reference(build->arena);
    out->published = inputs.profile;
    out->bound = hs_profile_clone(build->arena, &inputs.profile);
    return true;
}
