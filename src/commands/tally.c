#include "commands/tally.h"

#include "base/path.h"
#include "engine/build.h"
#include "engine/inputs.h"
#include "engine/overwrite.h"
#include "engine/readers.h"
#include "engine/tally_file.h"

static bool holds_tally(hs_arena *arena, const char *path)
{
    hs_file file;
    return hs_file_kind_of(path) == HS_FILE_REGULAR &&
           hs_file_read(&file, arena, path, &(hs_error){0}) &&
           hs_reader_of(file.bytes) == &hs_tally_reader;
}

bool hs_tally_files(hs_tallied *out, hs_arena *arena, const hs_settings *settings,
                    const hs_strings *paths, const char *output, hs_error *error)
{
    hs_inputs inputs = {arena, .takes_empty_files = true, .tally = hs_tally_new(arena)};
    hs_build build;
    /* A folder may hold the output of an earlier run, which must not be counted again. */
    bool replaces_tally = holds_tally(arena, output);
    if (replaces_tally)
        HS_PUSH(arena, &inputs.ignored, hs_path_resolve(arena, output));
    if (!hs_build_open(&build, arena, settings, error) || !hs_inputs_list(&inputs, paths, error) ||
        !hs_inputs_read(&inputs, &build, error))
        return false;
    /* One shard of bad profiles must not fail the fleet; `update` refuses a tally of none. */
    if (!settings->skip_bad && !hs_inputs_check_each_gave(&inputs, error))
        return false;
    *out =
        (hs_tallied){hs_tally_write(arena, inputs.tally, &inputs.profile, build.runtime),
                     inputs.tally->profiles, inputs.skipped, hs_profile_measure(&inputs.profile)};
    return hs_overwrite_check_union(&inputs, &build, output, replaces_tally, error);
}
