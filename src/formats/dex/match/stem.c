#include "formats/dex/match/stem.h"

#include "formats/dex/match/keys.h"

/* The hashes in names that D8 and R8 generate have at least this many digits. */
enum { SHORTEST_HASH = 27 };

static bool is_hash(hs_text part)
{
    size_t digits = 0;
    while (digits < part.size && (hs_is_digit(part.data[digits]) ||
                                  (part.data[digits] >= 'a' && part.data[digits] <= 'f')))
        digits++;
    return digits >= SHORTEST_HASH;
}

/* `part` follows a dollar sign. */
static hs_text without_number(hs_text part)
{
    if (is_hash(part))
        return HS_TEXT("");
    while (part.size && hs_is_digit(part.data[0]))
        part = hs_text_from(part, 1);
    if (hs_text_starts(part, HS_TEXT("ExternalSynthetic")) ||
        hs_text_starts(part, HS_TEXT("lambda-")))
        while (hs_is_digit(part.data[part.size - 1]))
            part.size--;
    return part;
}

/* Takes what precedes the first place for a number off *name. All that follows R8's prefix for
 * lambdas is a hash, which is dropped. */
static hs_text take_start(bool *is_numbered, hs_text *name)
{
    hs_text prefix = HS_TEXT("$r8$lambda$");
    if (hs_text_ends(*name, HS_TEXT(";")))
        name->size--;
    *is_numbered = hs_text_starts(*name, prefix);
    if (*is_numbered)
        name->size = 0;
    return *is_numbered ? prefix : hs_text_cut(name, '$');
}

static hs_text take_part(bool *is_numbered, hs_text *name)
{
    hs_text part = hs_text_cut(name, '$'), kept = without_number(part);
    *is_numbered |= kept.size < part.size;
    return kept;
}

hs_stem hs_stem_of(hs_text name)
{
    hs_stem stem;
    stem.key = hs_key_of(take_start(&stem.is_numbered, &name));
    while (name.size)
        stem.key = hs_key_join(stem.key, hs_key_of(take_part(&stem.is_numbered, &name)));
    return stem;
}

bool hs_stem_write(hs_buffer *out, hs_text name)
{
    bool is_numbered;
    hs_buffer_text(out, take_start(&is_numbered, &name));
    while (name.size) {
        hs_buffer_char(out, '$');
        hs_buffer_text(out, take_part(&is_numbered, &name));
    }
    return is_numbered;
}
