#include "commands/diff/metadata.h"

#include "base/sort.h"
#include "formats/art/metadata.h"
#include "formats/art/naming.h"
#include "formats/art/unwrap.h"
#include "runtimes/android/build.h"

static int position_order(const void *left, const void *right)
{
    const hs_art_metadata_dex *a = left, *b = right;
    return HS_ORDER(a->position, b->position);
}

bool hs_side_read_metadata(hs_side *side, const char *other, hs_error *error)
{
    hs_arena *arena = side->build.arena;
    hs_art_embedded found = {.has_metadata = side->is_metadata, .metadata = side->file.bytes};
    hs_art_metadata metadata;
    if (!side->file.path)
        return hs_fail(error, HS_BAD_INPUT, "%s is no file, and %s can be compared only with one",
                       side->name, other);
    if (side->is_binary && !hs_art_unwrap(&found, arena, &side->file, error))
        return false;
    if (!found.has_metadata)
        return hs_fail(error, HS_BAD_INPUT, "%s is the metadata of an ART profile, and %s has none",
                       other, side->name) ||
               hs_hint(error, "compare it with another .profm, or with a package that has one");
    if (!hs_art_metadata_read(&metadata, arena, found.metadata, error))
        return hs_fail_in(error, "%s", side->name);
    HS_SORT(&metadata.dexes, position_order);
    side->metadata_version = metadata.version;
    side->indexed = hs_art_profile_new(arena, HS_ART_001);
    for (size_t i = 0; i < metadata.dexes.count; i++) {
        const hs_art_metadata_dex *dex = &metadata.dexes.items[i];
        HS_PUSH(arena, &side->indexed.dexes,
                (hs_art_dex){dex->key, .type_count = dex->type_count, .classes = dex->class_defs});
    }
    return true;
}

bool hs_side_name_metadata(hs_side *side, const hs_build *build, hs_error *error)
{
    hs_android_build *android = hs_android_build_of(build);
    if (!android || build->is_library)
        return hs_fail(error, HS_BAD_INPUT,
                       "%s has no dex files, so it cannot name the classes of %s",
                       build->apps.items[0].path, side->name);
    side->profile = (hs_profile){build->arena};
    for (size_t i = 0; i < side->indexed.dexes.count; i++) {
        const hs_art_dex *listed = &side->indexed.dexes.items[i];
        uint32_t position = hs_art_match_unchecked_dex(&android->app, listed);
        if (position == HS_NONE) {
            hs_error_set(error, HS_BAD_INPUT,
                         "%s is not of this build: no dex file of %s fits %.*s", side->name,
                         build->apps.items[0].path, HS_SHOW(listed->key));
            return hs_hint(error, "give the app that it came from, or compare without --app");
        }
        const hs_dex *dex = hs_app_dex_at(&android->app, position);
        HS_EACH_BIT (index, &listed->classes) {
            hs_text descriptor = dex->descriptors[hs_dex_class_at(dex, index).type];
            hs_profile_add(&side->profile,
                           (hs_entry){hs_symbols_source_type(&android->symbols, descriptor),
                                      .kind = HS_CLASS});
        }
    }
    hs_profile_seal(&side->profile);
    return true;
}
