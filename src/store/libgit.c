#include "store/libgit.h"

enum { ID_DIGITS = 40 };

const char *hs_git_cause(void)
{
    const git_error *last = git_error_last();
    return last && last->message ? last->message : "no cause given";
}

bool hs_git_parse_id(git_oid *out, const char *name)
{
    return strlen(name) == ID_DIGITS && strspn(name, "0123456789abcdef") == ID_DIGITS &&
           git_oid_fromstr(out, name) == 0;
}

const char *hs_git_spell_id(hs_arena *arena, const git_oid *id)
{
    return git_oid_tostr(HS_NEW(arena, char, ID_DIGITS + 1), ID_DIGITS + 1, id);
}
