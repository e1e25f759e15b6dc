#include "store/remote_name.h"

const char *hs_remote_show(hs_arena *arena, const char *remote)
{
    const char *scheme_end = strstr(remote, "://");
    if (!scheme_end)
        return remote;
    const char *start = scheme_end + strlen("://");
    hs_text authority = {start, strcspn(start, "/")};
    size_t at = hs_text_find_last(authority, '@');
    if (at == authority.size)
        return remote;
    return hs_format(arena, "%.*s%s", (int)(start - remote), remote, start + at + 1);
}
