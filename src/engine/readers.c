#include "engine/readers.h"

#include "engine/tally_file.h"

static const hs_reader *find_reader(hs_recognition recognition, hs_bytes bytes)
{
    for (size_t i = 0; hs_runtimes[i]; i++)
        for (const hs_reader *const *reader = hs_runtimes[i]->readers; *reader; reader++)
            if ((*reader)->recognition == recognition &&
                (recognition == HS_BY_DEFAULT || (*reader)->recognise(bytes)))
                return *reader;
    return NULL;
}

const hs_reader *hs_reader_of(hs_bytes bytes)
{
    const hs_reader *found = hs_tally_reader.recognise(bytes) ? &hs_tally_reader : NULL;
    for (hs_recognition recognition = 0; !found && recognition <= HS_BY_DEFAULT; recognition++)
        found = find_reader(recognition, bytes);
    return found;
}

bool hs_reader_is_sidecar_name(const char *name)
{
    for (size_t i = 0; hs_runtimes[i]; i++)
        for (const hs_reader *const *reader = hs_runtimes[i]->readers; *reader; reader++)
            if ((*reader)->sidecar_suffix &&
                hs_text_ends(hs_text_of(name), hs_text_of((*reader)->sidecar_suffix)))
                return true;
    return false;
}

const char **hs_reader_find_byproducts(hs_arena *arena, const char *folder, const hs_strings *names)
{
    const char **kinds = HS_NEW(arena, const char *, names->count);
    for (size_t i = 0; hs_runtimes[i]; i++)
        if (hs_runtimes[i]->find_byproducts)
            hs_runtimes[i]->find_byproducts(kinds, arena, folder, names);
    return kinds;
}
