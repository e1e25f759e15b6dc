#include "formats/dartino/name.h"

static bool is_closure(hs_text word)
{
    uint64_t number;
    return hs_text_skip(&word, HS_TEXT("closure")) && hs_text_number(&number, word, 10);
}

static hs_dartino_name split_plain(hs_text name)
{
    size_t dot = hs_text_find(name, '.');
    if (dot == 0 || dot == name.size)
        return (hs_dartino_name){.member = name};
    return (hs_dartino_name){.owner = hs_text_slice(name, 0, dot),
                             .member = hs_text_from(name, dot + 1)};
}

hs_dartino_name hs_dartino_name_split(hs_text name)
{
    if (!hs_text_has(name, '#'))
        return split_plain(name);
    hs_dartino_name parts = {.library = hs_text_cut(&name, '#')};
    hs_text words = hs_text_after_last(name, '#');
    if (words.size < name.size)
        parts.owner = hs_text_slice(name, 0, name.size - words.size - 1);
    parts.member = hs_text_cut(&words, '-');
    /* The operators `-` and `unary-` end in a dash, which the cut took for the separator. */
    parts.member.size += hs_text_skip(&words, HS_TEXT("-"));
    while (is_closure(hs_text_cut(&words, '-')))
        parts.closures++;
    return parts;
}

void hs_dartino_name_write(hs_buffer *out, hs_dartino_name name)
{
    while (name.owner.size) {
        hs_buffer_text(out, hs_text_cut(&name.owner, '#'));
        hs_buffer_char(out, '.');
    }
    hs_buffer_text(out, name.member);
    for (size_t i = 0; i < name.closures; i++)
        hs_buffer_string(out, ".<anonymous>");
}

bool hs_dartino_name_is_function(hs_text name)
{
    hs_text last = hs_text_after_last(name, '#');
    return hs_text_has(last, '-') && !hs_text_ends(last, HS_TEXT("-class"));
}
