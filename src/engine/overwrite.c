#include "engine/overwrite.h"

#include "base/path.h"
#include "engine/build.h"
#include "engine/readers.h"
#include "engine/registry.h"
#include "engine/tally_file.h"
#include "store/parts.h"

hs_overwrite hs_overwrite_new(hs_arena *arena)
{
    return (hs_overwrite){{{arena}}, {{arena}}, {{arena}}};
}

void hs_overwrite_add(hs_overwrite *read, const hs_build *build)
{
    hs_strings files = hs_build_list_files(build);
    hs_spared_add_all(&read->builds, &files);
    hs_spared_add(&read->profiles, build->settings->reference);
}

bool hs_overwrite_is_plain_profile(hs_arena *arena, const char *path)
{
    hs_file file;
    if (hs_file_kind_of(path) != HS_FILE_REGULAR ||
        !hs_file_read(&file, arena, path, &(hs_error){0}))
        return false;
    const hs_reader *reader = hs_reader_of(file.bytes);
    if (reader->reads_apps) /* of the archives, only a .dm has no code */
        return reader->needs_app && !reader->runtime->has_code(arena, &file);
    return !reader->has_counts && !reader->only_adds && reader != &hs_tally_reader;
}

/* Whether all that the target writes to the path is its --reference file, with the whole reference.
 */
static bool rewrites_reference(const hs_build *build, const char *path)
{
    hs_arena *arena = build->arena;
    const hs_settings *settings = build->settings;
    if (!hs_path_is_same(arena, settings->reference, path) ||
        !hs_overwrite_is_plain_profile(arena, path))
        return false;
    const char *format = hs_products_format_emitted_at(arena, settings, path);
    if (format) {
        const hs_writer *writer = hs_writer_named(build->runtime, format);
        return writer && !writer->is_partial;
    }
    return !hs_path_is_same(arena, settings->depfile, path) &&
           !hs_path_is_same(arena, hs_path_join(arena, settings->out, HS_STARTUP_FILE), path);
}

bool hs_overwrite_check_store(hs_arena *arena, const char *path, const char *store, hs_error *error)
{
    if (!store)
        return true;
    const char *folder = hs_path_folder(arena, hs_path_resolve(arena, path));
    const char *record = hs_path_join(arena, folder, hs_record_part_names[HS_RECORD_JSON]);
    if (hs_file_kind_of(record) != HS_FILE_REGULAR ||
        !hs_text_starts(hs_text_of(folder),
                        hs_text_of(hs_path_join(arena, hs_path_resolve(arena, store), ""))))
        return true;
    return hs_fail(error, HS_USAGE, "the output %s would change a record in %s", path, store) ||
           hs_hint(error, "give the output a path outside the store");
}

bool hs_overwrite_check_products(hs_overwrite *read, const hs_build *build,
                                 const hs_products *products, hs_error *error)
{
    hs_strings paths = hs_products_list_paths(build->arena, build->settings);
    if (products->has_startup_file)
        HS_PUSH(build->arena, &paths,
                hs_path_join(build->arena, build->settings->out, HS_STARTUP_FILE));
    for (size_t i = 0; i < products->files.count; i++)
        if (!hs_strings_have(&paths, products->files.items[i].path))
            HS_PUSH(build->arena, &paths, products->files.items[i].path);
    for (size_t i = 0; i < paths.count; i++) {
        if (!hs_spared_check(&read->builds, paths.items[i], error) ||
            !hs_overwrite_check_store(build->arena, paths.items[i], build->settings->store, error))
            return false;
        if (!rewrites_reference(build, paths.items[i]) &&
            (!hs_spared_check(&read->profiles, paths.items[i], error) ||
             !hs_spared_check(&read->found, paths.items[i], error)))
            return hs_hint(error, "give the output a path of its own; only a --reference that is a "
                                  "plain profile may be rewritten, and only as a whole");
    }
    return true;
}

bool hs_overwrite_check_union(const hs_inputs *inputs, const hs_build *build, const char *output,
                              bool can_hold_it, hs_error *error)
{
    hs_spared spared = {{inputs->arena}};
    hs_strings files = hs_build_list_files(build);
    hs_spared_add_all(&spared, &files);
    for (size_t i = 0; i < inputs->files.count; i++)
        if (!can_hold_it || inputs->files.items[i].is_skipped)
            hs_spared_add(&spared, inputs->files.items[i].file.path);
    return hs_spared_check(&spared, output, error);
}
