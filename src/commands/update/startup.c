#include "commands/update/startup.h"

#include "engine/products.h"
#include "engine/registry.h"
#include "engine/startup_list.h"

bool hs_startup_list_inputs(hs_inputs *inputs, const hs_strings *paths, hs_error *error)
{
    if (!hs_inputs_list(inputs, paths, error))
        return false;
    bool *has_named = HS_NEW(inputs->arena, bool, inputs->paths.count);
    size_t kept = 0;
    for (size_t i = 0; i < inputs->files.count; i++)
        has_named[inputs->files.items[i].given] |=
            hs_input_is_startup_list(&inputs->files.items[i]);
    for (size_t i = 0; i < inputs->files.count; i++) {
        hs_input input = inputs->files.items[i];
        if (!has_named[input.given] || hs_input_is_startup_list(&input))
            inputs->files.items[kept++] = input;
    }
    inputs->files.count = kept;
    return true;
}

bool hs_startup_read_inputs(hs_inputs *inputs, const hs_inputs *fresh, hs_build *build,
                            hs_error *error)
{
    inputs->base = fresh->base;
    if (!hs_inputs_read(inputs, build, error))
        return false;
    const hs_runtime *runtime = build->runtime;
    if (inputs->files.count && runtime && !hs_writer_named(runtime, HS_STARTUP_FORMAT))
        return hs_fail(error, HS_USAGE, "%s has no startup list, so it takes no --fresh-startup",
                       runtime->title);
    hs_profile from_fresh = hs_startup_list_take(build, &fresh->startup);
    inputs->held = hs_startup_list_take(build, &inputs->held);
    inputs->profile = hs_startup_list_take(build, &inputs->profile);
    hs_profile_unite(&inputs->held, &from_fresh);
    hs_profile_unite(&inputs->profile, &from_fresh);
    return true;
}
