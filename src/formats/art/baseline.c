#include "formats/art/baseline.h"

#include "formats/art/bind.h"
#include "formats/art/file.h"

/* The installer adds the APK's name itself, and cannot pair the two files by a key that has one.
 * A bundle's feature modules are numbered on from its base, as in a universal APK. */
static hs_text key_at(hs_arena *arena, size_t position)
{
    return position ? hs_text_of(hs_format(arena, "classes%zu.dex", position + 1))
                    : HS_TEXT("classes.dex");
}

static hs_art_dex installable_part(hs_arena *arena, const hs_art_dex *dex, hs_text key)
{
    hs_art_dex part = {key, dex->checksum, .method_count = dex->method_count};
    for (unsigned row = 0; HS_ALL_FLAGS >> row; row++)
        part.methods[row] = dex->methods[row];
    HS_EACH_BIT (type, &dex->classes)
        if (type < dex->type_count)
            hs_bits_add(&part.classes, arena, type);
    return part;
}

bool hs_art_baseline_write(hs_art_baseline *out, const hs_art_profile *whole, const hs_app *app,
                           hs_error *error)
{
    hs_arena *arena = whole->arena;
    hs_art_profile profile = hs_art_profile_new(arena, HS_ART_010);
    for (size_t i = 0; i < whole->dexes.count; i++) {
        hs_art_dex part = installable_part(arena, &whole->dexes.items[i], key_at(arena, i));
        if (!hs_art_flags_used(&part) && !hs_bits_any(&part.classes))
            continue;
        hs_names_add(&profile.keys, part.key);
        HS_PUSH(arena, &profile.dexes, part);
    }
    hs_art_metadata metadata = hs_art_metadata_of(arena, &profile, app);
    out->metadata = hs_art_metadata_write(arena, &metadata);
    out->size = hs_art_measure(&profile);
    return hs_art_write(&out->profile, arena, &profile, error);
}
