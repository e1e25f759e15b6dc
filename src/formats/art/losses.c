#include "formats/art/losses.h"

hs_art_losses hs_art_losses_of(const hs_art_profile *profile, bool keeps_no_preload)
{
    return (hs_art_losses){keeps_no_preload ? 0 : hs_art_count_no_preload(profile),
                           profile->unknown};
}

void hs_art_warn_of_losses(hs_arena *arena, hs_art_losses losses, const char *path)
{
    size_t classes = losses.no_preload, sections = losses.unknown.count;
    if (classes)
        hs_warn("%s: %s not to preload %s left out; `hotset convert` keeps and unites such classes "
                "in art-015 and art-016, if it is given no --app",
                path, hs_format_noun(arena, classes, "class"), classes == 1 ? "is" : "are");
    if (sections)
        hs_warn("%s: %s %s left out, since hotset does not know %s %u", path,
                hs_format_noun(arena, sections, "section"), sections == 1 ? "is" : "are",
                sections == 1 ? "type" : "their types, such as", losses.unknown.first_type);
}
