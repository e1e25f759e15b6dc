#include "formats/dex/match/stem.h"

#include "formats/dex/match/keys.h"

/* The hashes in names that D8 and R8 generate have at least this many digits. */
enum { SHORTEST_HASH = 27 };

static bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static bool is_hash(hs_text part)
{
    size_t digits = 0;
    while (digits < part.size &&
           (is_digit(part.data[digits]) || (part.data[digits] >= 'a' && part.data[digits] <= 'f')))
        digits++;
    return digits >= SHORTEST_HASH;
}

/* `part` follows a dollar sign. */
static hs_text without_number(hs_text part)
{
    if (is_hash(part))
        return HS_TEXT("");
    while (part.size && is_digit(part.data[0]))
        part = hs_text_from(part, 1);
    if (hs_text_starts(part, HS_TEXT("ExternalSynthetic")) ||
        hs_text_starts(part, HS_TEXT("lambda-")))
        while (is_digit(part.data[part.size - 1]))
            part.size--;
    return part;
}

hs_stem hs_stem_of(hs_text name)
{
    if (hs_text_ends(name, HS_TEXT(";")))
        name.size--;
    if (hs_text_starts(name, HS_TEXT("$r8$lambda$")))
        return (hs_stem){hs_key_of(HS_TEXT("$r8$lambda$")), true};
    hs_stem stem = {hs_key_of(hs_text_cut(&name, '$'))};
    while (name.size) {
        hs_text part = hs_text_cut(&name, '$'), kept = without_number(part);
        stem.key = hs_key_join(stem.key, hs_key_of(kept));
        stem.is_numbered |= kept.size < part.size;
    }
    return stem;
}
