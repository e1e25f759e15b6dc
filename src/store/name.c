#include "store/name.h"

#include <ctype.h>
#include <inttypes.h>

#include "base/hash.h"
#include "base/limits.h"

bool hs_store_accepts_name(const char *name)
{
    size_t size = 0;
    while (isalnum((unsigned char)name[size]) || (size && name[size] && strchr("._-", name[size])))
        size++;
    return size > 0 && size <= HS_MAX_STORE_NAME_BYTES && !name[size];
}

bool hs_store_name_is_reserved(hs_arena *arena, const char *name)
{
    static const char *const devices[] = {"con", "prn", "aux", "nul"};
    hs_text rest = hs_text_of(hs_store_fold_name(arena, name));
    if (hs_text_ends(rest, HS_TEXT(".")))
        return true;
    hs_text stem = hs_text_cut(&rest, '.');
    for (size_t i = 0; i < HS_COUNT(devices); i++)
        if (hs_text_is(stem, devices[i]))
            return true;
    return (hs_text_skip(&stem, HS_TEXT("com")) || hs_text_skip(&stem, HS_TEXT("lpt"))) &&
           stem.size == 1 && stem.data[0] >= '0' && stem.data[0] <= '9';
}

const char *hs_store_fold_name(hs_arena *arena, const char *name)
{
    char *folded = HS_NEW(arena, char, strlen(name) + 1);
    for (size_t i = 0; name[i]; i++)
        folded[i] = (char)(name[i] >= 'A' && name[i] <= 'Z' ? name[i] - 'A' + 'a' : name[i]);
    return folded;
}

const char *hs_store_escape_name(hs_arena *arena, const char *name)
{
    return hs_format(arena, "_%s_%016" PRIx64, name, hs_hash(hs_text_of(name), 0));
}

const char *hs_store_unescape_name(hs_arena *arena, const char *escaped)
{
    if (escaped[0] != '_')
        return escaped;
    const char *name = hs_text_copy(arena, hs_text_before_last(hs_text_of(escaped + 1), '_')).data;
    return strcmp(hs_store_escape_name(arena, name), escaped) == 0 ? name : escaped;
}
