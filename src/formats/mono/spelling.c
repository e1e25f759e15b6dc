#include "formats/mono/spelling.h"

static const struct {
    const char *keyword, *name;
} elements[] = {
    [0x01] = {"void", "System.Void"},
    [0x02] = {"bool", "System.Boolean"},
    [0x03] = {"char", "System.Char"},
    [0x04] = {"sbyte", "System.SByte"},
    [0x05] = {"byte", "System.Byte"},
    [0x06] = {"int16", "System.Int16"},
    [0x07] = {"uint16", "System.UInt16"},
    [0x08] = {"int", "System.Int32"},
    [0x09] = {"uint", "System.UInt32"},
    [0x0a] = {"long", "System.Int64"},
    [0x0b] = {"ulong", "System.UInt64"},
    [0x0c] = {"single", "System.Single"},
    [0x0d] = {"double", "System.Double"},
    [0x0e] = {"string", "System.String"},
    [0x16] = {"typedbyref", "System.TypedReference"},
    [0x18] = {"intptr", "System.IntPtr"},
    [0x19] = {"uintptr", "System.UIntPtr"},
    [0x1c] = {"object", "System.Object"},
};

const char *hs_spelling_of_element(uint8_t element)
{
    return element < HS_COUNT(elements) ? elements[element].keyword : NULL;
}

hs_text hs_spelling_of_record(hs_text name)
{
    for (size_t i = 0; i < HS_COUNT(elements); i++)
        if (elements[i].name && hs_text_is(name, elements[i].name))
            return hs_text_of(elements[i].keyword);
    hs_text_skip(&name, HS_TEXT("."));
    return name;
}

hs_text hs_spelling_expand(hs_text keyword)
{
    for (size_t i = 0; i < HS_COUNT(elements); i++)
        if (elements[i].keyword && hs_text_is(keyword, elements[i].keyword))
            return hs_text_of(elements[i].name);
    return HS_TEXT("");
}

hs_text hs_spelling_cut(hs_text *rest, char separator)
{
    size_t at = 0;
    for (size_t depth = 0; at < rest->size && (depth || rest->data[at] != separator); at++) {
        char byte = rest->data[at];
        if (byte == '<' || byte == '[' || byte == '(')
            depth++;
        else if (depth && (byte == '>' || byte == ']' || byte == ')'))
            depth--;
    }
    hs_text before = hs_text_slice(*rest, 0, at);
    *rest = hs_text_from(*rest, at + 1);
    return before;
}

uint32_t hs_spelling_count(hs_text list)
{
    uint32_t count = 0;
    for (; list.size; count++)
        hs_spelling_cut(&list, ',');
    return count;
}

/* Where the bracket that `text` ends with opens; text.size if there is none. */
static size_t find_opening(hs_text text, char opening, char closing)
{
    if (text.size == 0 || text.data[text.size - 1] != closing)
        return text.size;
    for (size_t at = text.size, depth = 0; at-- > 0;) {
        depth += text.data[at] == closing;
        if (text.data[at] == opening && --depth == 0)
            return at;
    }
    return text.size;
}

static hs_text take_brackets(hs_text *text, size_t opening)
{
    hs_text inside = hs_text_slice(*text, opening + 1, text->size - 1);
    text->size = opening;
    return inside;
}

bool hs_spelling_take_parameters(hs_text *out, hs_text *text)
{
    size_t opening = find_opening(*text, '(', ')');
    bool is_found = opening < text->size;
    *out = take_brackets(text, opening);
    return is_found;
}

hs_text hs_spelling_take_arguments(hs_text *name)
{
    size_t opening = find_opening(*name, '<', '>');
    if (opening == 0 || name->data[opening - 1] == '.' || name->data[opening - 1] == '/')
        return HS_TEXT("");
    return take_brackets(name, opening);
}
