/* How git spells types and ids. */
#include "store/git/access.h"

static const char *const type_names[] = {"missing", "commit", "tree", "blob", "tag"};

const char *hs_git_type_name(hs_git_type type)
{
    return type_names[type];
}

hs_git_type hs_git_type_named(hs_text name)
{
    for (size_t type = 0; type < HS_COUNT(type_names); type++)
        if (hs_text_is(name, type_names[type]))
            return (hs_git_type)type;
    return HS_GIT_MISSING;
}

bool hs_git_is_id(const hs_repository *repository, hs_text text)
{
    unsigned char are_digits = 1; /* with no branch, since letters and numbers come at random */
    for (size_t i = 0; i < text.size; i++)
        are_digits &= ((uint8_t)(text.data[i] - '0') < 10) | ((uint8_t)(text.data[i] - 'a') < 6);
    return are_digits && text.size == repository->id_digits;
}
