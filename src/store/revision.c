#include "store/revision.h"

#include "store/repository.h"

enum { SHORT_DIGITS = 7, ORIGIN_DIGITS = 12 };

const char *hs_revision_shorten(hs_arena *arena, const char *revision)
{
    return hs_repository_is_id(revision) ? hs_format(arena, "%.*s", SHORT_DIGITS, revision)
                                         : revision;
}

bool hs_revision_is_short_for(const char *name, const char *revision)
{
    return hs_repository_is_id(revision) && strlen(name) >= SHORT_DIGITS &&
           hs_text_starts(hs_text_of(revision), hs_text_of(name));
}

hs_text hs_revision_for_origin(const char *revision)
{
    hs_text whole = hs_text_of(revision);
    return hs_repository_is_id(revision) ? hs_text_slice(whole, 0, ORIGIN_DIGITS) : whole;
}
