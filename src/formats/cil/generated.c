#include "formats/cil/generated.h"

static bool is_digit(char byte)
{
    return (byte >= '0' && byte <= '9') || (byte >= 'A' && byte <= 'F');
}

/* The size of the number at that position, with its underscores; 0 if there is none. A number ends
 * the name, or that of a lambda inside it, as in `<<Startup>b__4_0>d`. */
static size_t measure_number(hs_text name, size_t start)
{
    size_t end = start, digits = 0;
    for (; end < name.size && (is_digit(name.data[end]) || name.data[end] == '_'); end++)
        digits += is_digit(name.data[end]);
    bool ends_name = end == name.size || name.data[end] == '`';
    bool follows_mark =
        name.data[start - 1] == '|' || hs_text_starts(hs_text_from(name, start), HS_TEXT("__"));
    return digits && (ends_name || (name.data[end] == '>' && follows_mark)) ? end - start : 0;
}

bool hs_generated_write_stem(hs_buffer *out, hs_text name)
{
    size_t copied = 0, arity = hs_text_find_last(name, '`');
    for (size_t at = 1; at < arity && name.data[0] == '<'; at++) {
        bool starts_run = !is_digit(name.data[at - 1]) && name.data[at - 1] != '_';
        size_t size = starts_run ? measure_number(name, at) : 0;
        if (size) {
            hs_buffer_text(out, hs_text_slice(name, copied, at));
            copied = at + size;
        }
    }
    hs_buffer_text(out, hs_text_from(name, copied));
    return copied > 0;
}

bool hs_generated_is_lambda(hs_text method)
{
    return hs_text_contains(method, HS_TEXT(">b__")) || hs_text_contains(method, HS_TEXT(">m__"));
}

hs_text hs_generated_source(hs_text name)
{
    if (!hs_text_starts(name, HS_TEXT("<")))
        return HS_TEXT("");
    while (hs_text_skip(&name, HS_TEXT("<")))
        continue;
    return hs_text_cut(&name, '>');
}
