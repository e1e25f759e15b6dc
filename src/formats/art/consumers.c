#include "formats/art/consumers.h"

#include "base/lines.h"
#include "formats/dex/descriptor.h"

#define ARRAY_METHOD "a method of an array class"

/* The spaces that a name may have from dex version 040 on. */
static bool has_space(hs_text text)
{
    if (hs_text_is_ascii(text))
        return hs_text_has(text, ' ');
    for (size_t at = 0; at < text.size; at++) {
        uint32_t code = (uint8_t)text.data[at];
        if (code >= 0x80 && !hs_text_character(&code, hs_text_from(text, at)))
            continue;
        if (code == ' ' || code == 0xa0 || code == 0x1680 || (code >= 0x2000 && code <= 0x200a) ||
            code == 0x202f || code == 0x205f || code == 0x3000)
            return true;
    }
    return false;
}

const char *hs_art_refused_by_profgen(hs_kind kind, hs_text name)
{
    if (kind == HS_CLASS)
        return name.size == 1 ? "a primitive class" : NULL;
    if (hs_text_starts(name, HS_TEXT("[")))
        return ARRAY_METHOD;
    return has_space(hs_text_after_last(name, ')')) ? "a space in a return type" : NULL;
}

const char *hs_art_refused_by_r8(hs_kind kind, hs_text name)
{
    hs_method_name method;
    if (hs_text_contains(name, HS_BYTE_ORDER_MARK))
        return "a byte order mark in a name";
    if (kind == HS_CLASS)
        return hs_descriptor_element(name).size == 1 ? "a primitive class, or an array of one"
                                                     : NULL;
    if (hs_text_starts(name, HS_TEXT("[")))
        return ARRAY_METHOD;
    hs_method_name_split(&method, name);
    while (method.parameters.size)
        if (hs_text_is(hs_descriptor_take(&method.parameters), "V"))
            return "a parameter of type void";
    return NULL;
}

bool hs_art_fits_startup_list(const hs_entry *entry)
{
    return !hs_art_refused_by_r8(entry->kind, entry->name) &&
           !hs_art_refused_by_profgen(entry->kind, entry->name);
}
