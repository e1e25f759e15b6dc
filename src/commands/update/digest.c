#include "commands/update/digest.h"

#include "engine/build.h"
#include "engine/settings_digest.h"

static hs_buffer spell_files(const hs_inputs *inputs, const hs_inputs *startup)
{
    hs_buffer all = {inputs->arena};
    const hs_inputs *lists[] = {inputs, startup};
    for (size_t list = 0; list < HS_COUNT(lists); list++) {
        hs_strings digests = {0};
        for (size_t i = 0; i < lists[list]->files.count; i++)
            HS_PUSH(all.arena, &digests, lists[list]->files.items[i].digest.hex);
        hs_digest_add_each(&all, list ? "fresh-startup" : "fresh", digests);
    }
    return all;
}

hs_digest hs_digest_of_recording(const hs_inputs *inputs, const hs_inputs *startup)
{
    hs_buffer all = spell_files(inputs, startup);
    return hs_digest_of(hs_buffer_view(&all));
}

hs_digest hs_digest_of_inputs(const hs_inputs *inputs, const hs_inputs *startup,
                              const hs_settings *settings)
{
    hs_buffer all = spell_files(inputs, startup);
    if (inputs->has_empty_folder || startup->has_empty_folder)
        hs_digest_add(&all, "empty-folder", "true");
    hs_digest_add_settings(&all, hs_all_settings, settings);
    return hs_digest_of(hs_buffer_view(&all));
}

hs_digest hs_digest_of_run(hs_build *build, hs_digest inputs)
{
    hs_buffer all = {build->arena};
    hs_digest_add(&all, "inputs", inputs.hex);
    hs_json_write_line(&all, hs_json_own(all.arena, hs_build_describe(build)));
    if (build->mapping.path)
        hs_digest_add(&all, "mapping", hs_digest_of_file(&build->mapping).hex);
    return hs_digest_of(hs_buffer_view(&all));
}
