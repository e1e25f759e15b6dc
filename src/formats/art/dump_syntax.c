#include "formats/art/dump_syntax.h"

#include "formats/dex/descriptor.h"

#define INDEX_FIELD HS_TEXT(" [index=")

bool hs_art_dump_is_banner(hs_text line)
{
    if (!hs_text_skip(&line, HS_TEXT("=== ")) || !hs_text_ends(line, HS_TEXT(" ===")))
        return false;
    hs_text title = hs_text_trim(hs_text_cut(&line, '='));
    return hs_text_is(title, "Dex files") || hs_text_is(title, "profile") ||
           hs_text_is(title, "reference profile");
}

/* Takes what precedes `end` off *rest, and `end` too, which must be there. */
static bool take_until(hs_text *out, hs_text *rest, char end)
{
    bool is_ended = hs_text_has(*rest, end);
    *out = hs_text_trim(hs_text_cut(rest, end));
    return is_ended;
}

/* A field that is not there is no mistake, and leaves *out as it is. */
static bool take_field(uint32_t *out, hs_text *rest, hs_text opening, unsigned base)
{
    hs_text digits;
    uint64_t number;
    if (!hs_text_skip(rest, opening))
        return true;
    if (!take_until(&digits, rest, ']') || !hs_text_number(&number, digits, base))
        return false;
    *out = (uint32_t)number;
    return number <= UINT32_MAX;
}

bool hs_art_dump_is_heading(hs_text line)
{
    return hs_text_contains(line, INDEX_FIELD);
}

bool hs_art_dump_read_heading(hs_art_dump_heading *out, hs_text line)
{
    hs_text key = hs_text_slice(line, 0, hs_text_search(line, INDEX_FIELD));
    hs_text rest = hs_text_from(line, key.size), checksum_field = HS_TEXT(" [checksum=");
    uint32_t position;
    *out = (hs_art_dump_heading){{key}, hs_text_contains(rest, checksum_field)};
    return key.size <= HS_ART_MOST_KEY_BYTES && take_field(&position, &rest, INDEX_FIELD, 10) &&
           take_field(&out->dex.checksum, &rest, checksum_field, 16) &&
           take_field(&out->dex.type_count, &rest, HS_TEXT(" [num_type_ids="), 10) &&
           take_field(&out->dex.method_count, &rest, HS_TEXT(" [num_method_ids="), 10) &&
           rest.size == 0;
}

bool hs_art_dump_take_index(uint32_t *out, hs_text *rest)
{
    size_t size = 0;
    uint64_t number = 0;
    while (size < rest->size && rest->data[size] >= '0' && rest->data[size] <= '9')
        size++;
    bool is_number = hs_text_number(&number, hs_text_slice(*rest, 0, size), 10);
    *rest = hs_text_from(*rest, size);
    *out = (uint16_t)number;
    return is_number && number <= UINT16_MAX;
}

bool hs_art_dump_take_method(hs_buffer *out, hs_text *rest)
{
    hs_text result, whole_name, parameters;
    hs_method_name parts;
    size_t start = out->size;
    if (!take_until(&result, rest, ' ') || !take_until(&whole_name, rest, '(') ||
        !take_until(&parameters, rest, ')'))
        return false;
    hs_descriptor_from_java(out, hs_text_before_last(whole_name, '.'));
    hs_buffer_format(out, "->%.*s(", HS_SHOW(hs_text_after_last(whole_name, '.')));
    while (parameters.size)
        hs_descriptor_from_java(out, hs_text_trim(hs_text_cut(&parameters, ',')));
    hs_buffer_char(out, ')');
    hs_descriptor_from_java(out, result);
    return hs_method_name_split(&parts, hs_text_from(hs_buffer_view(out), start)) &&
           hs_method_name_is_valid(&parts);
}

bool hs_art_dump_read_class(hs_buffer *out, hs_text line)
{
    size_t start = out->size;
    if (hs_text_ends(line, HS_TEXT(";")))
        hs_buffer_text(out, line);
    else
        hs_descriptor_from_java(out, line);
    return hs_descriptor_is_valid(hs_text_from(hs_buffer_view(out), start));
}

bool hs_art_dump_take_cache(hs_art_cache *out, hs_text *receivers, hs_text *rest)
{
    hs_text digits;
    uint64_t pc;
    if (!hs_text_skip(rest, HS_TEXT("{")) || !take_until(&digits, rest, ':') ||
        !take_until(receivers, rest, '}') || !hs_text_number(&pc, digits, 16))
        return false;
    out->pc = (uint16_t)pc;
    out->state = hs_text_is(*receivers, "MT")   ? HS_CACHE_MISSING_TYPES
                 : hs_text_is(*receivers, "MM") ? HS_CACHE_MEGAMORPHIC
                                                : HS_CACHE_TYPES;
    if (out->state != HS_CACHE_TYPES)
        receivers->size = 0;
    return pc <= UINT16_MAX;
}

bool hs_art_dump_take_receiver(uint32_t *dex, uint32_t *type, hs_text *rest)
{
    *dex = HS_NONE;
    if (hs_text_skip(rest, HS_TEXT("(")))
        return hs_art_dump_take_index(dex, rest) && hs_text_skip(rest, HS_TEXT(",")) &&
               hs_art_dump_take_index(type, rest) && hs_text_skip(rest, HS_TEXT(")"));
    return hs_art_dump_take_index(type, rest) &&
           (rest->size == 0 || hs_text_skip(rest, HS_TEXT(",")));
}
