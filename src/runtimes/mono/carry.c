/* Following code from one build's assemblies to the next. */
#include "formats/mono/carry.h"

#include "runtimes/mono/mono.h"

static hs_bytes make_outline(hs_build *build, hs_bytes earlier)
{
    return hs_dotnet_outline(build, earlier, hs_mono_spell_for_outline);
}

static hs_text find_successor(void *matches, hs_kind kind, hs_text name)
{
    (void)kind;
    return hs_mono_successor(matches, name);
}

static uint64_t hash_code(void *matches, bool is_old, hs_text name)
{
    return hs_mono_hash_code(matches, is_old, name);
}

const hs_carrier hs_mono_carrier = {
    .outline = make_outline,
    .find_obstacle = hs_dotnet_find_obstacle,
    .match = hs_dotnet_match,
    .find_successor = find_successor,
    .hash_code = hash_code,
    .free_matches = hs_dotnet_free_matches,
};
