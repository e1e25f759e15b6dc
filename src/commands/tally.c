#include "commands/tally.h"

#include "base/path.h"
#include "engine/build.h"
#include "engine/inputs.h"
#include "engine/overwrite.h"
#include "engine/readers.h"
#include "engine/tally_file.h"

static bool holds_tally(const char *path)
{
    hs_arena *scratch = hs_arena_new();
    hs_file file;
    bool is_tally = hs_file_kind_of(path) == HS_FILE_REGULAR &&
                    hs_file_read(&file, scratch, path, &(hs_error){0}) &&
                    hs_reader_of(file.bytes) == &hs_tally_reader;
    hs_arena_free(scratch);
    return is_tally;
}

static bool count(hs_inputs *inputs, hs_build *build, const hs_strings *paths, const char *output,
                  hs_error *error)
{
    /* A folder may hold the output of an earlier run, which must not be counted again. */
    bool replaces_tally = holds_tally(output);
    if (replaces_tally)
        HS_PUSH(inputs->arena, &inputs->ignored, hs_path_resolve(inputs->arena, output));
    /* One shard of bad profiles must not fail the fleet; `update` refuses a tally of none. */
    return hs_inputs_list(inputs, paths, error) && hs_inputs_read(inputs, build, error) &&
           (build->settings->skip_bad || hs_inputs_check_each_gave(inputs, error)) &&
           hs_overwrite_check_union(inputs, build, output, replaces_tally, error);
}

bool hs_tally_files(hs_tallied *out, hs_arena *arena, const hs_settings *settings,
                    const hs_strings *paths, const char *output, hs_error *error)
{
    hs_tally *tally = hs_tally_new(arena);
    tally->is_the_result = true;
    /* The app is freed before the file is made, since each takes much of the memory. */
    hs_inputs inputs = {hs_arena_new(), .takes_empty_files = true, .tally = tally};
    hs_build build;
    hs_profile details = {arena};
    bool is_counted = hs_build_open(&build, inputs.arena, settings, error) &&
                      count(&inputs, &build, paths, output, error);
    hs_profile_unite(&details, &inputs.profile);
    hs_arena_free(inputs.arena);
    if (is_counted)
        *out = (hs_tallied){hs_tally_write(arena, tally, &details, build.runtime),
                            tally->profiles,
                            inputs.skipped,
                            {tally->rows[HS_METHOD].count, .classes = tally->rows[HS_CLASS].count}};
    return is_counted;
}
