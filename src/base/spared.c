#include "base/spared.h"

#include "base/file.h"
#include "base/outputs.h"
#include "base/path.h"

void hs_spared_add(hs_spared *spared, const char *path)
{
    if (path)
        HS_PUSH(spared->resolved.arena, &spared->waiting, path);
}

void hs_spared_add_all(hs_spared *spared, const hs_strings *paths)
{
    for (size_t i = 0; i < paths->count; i++)
        hs_spared_add(spared, paths->items[i]);
}

static void resolve_waiting(hs_spared *spared)
{
    hs_arena *arena = spared->resolved.arena;
    for (size_t i = 0; i < spared->waiting.count; i++) {
        const char *path = spared->waiting.items[i];
        if (hs_names_add(&spared->resolved, hs_path_key(arena, path)) == spared->given.count)
            HS_PUSH(arena, &spared->given, path);
    }
    spared->waiting.count = 0;
}

bool hs_spared_check(hs_spared *spared, const char *output, hs_error *error)
{
    if (!output || hs_output_is_standard(output) || hs_file_kind_of(output) != HS_FILE_REGULAR)
        return true;
    resolve_waiting(spared);
    uint32_t number = hs_names_find(&spared->resolved, hs_path_key(spared->resolved.arena, output));
    if (number >= spared->given.count)
        return true;
    hs_error_set(error, HS_USAGE, "%s is an input, and an output would replace it",
                 spared->given.items[number]);
    return hs_hint(error, "give the output a path of its own");
}

bool hs_spared_check_one(hs_arena *arena, const char *input, const char *output, hs_error *error)
{
    hs_spared spared = {{arena}};
    hs_spared_add(&spared, input);
    return hs_spared_check(&spared, output, error);
}
