#include "formats/trace/slices.h"

#include "formats/dex/descriptor.h"

#define COMPILING HS_TEXT("JIT compiling ")
#define VERIFYING HS_TEXT("VerifyClass ")
#define FROM HS_TEXT(" from ")

hs_slice_kind hs_slice_kind_of(hs_text slice)
{
    if (hs_text_starts(slice, COMPILING))
        return HS_SLICE_METHOD;
    /* Slices such as "Lock contention on ..." start as a descriptor does. */
    if (hs_text_starts(slice, VERIFYING) ||
        (hs_text_ends(slice, HS_TEXT(";")) && slice.data[0] == 'L' && !hs_text_has(slice, ' ')))
        return HS_SLICE_CLASS;
    if (hs_text_is(slice, "Compiling"))
        return HS_SLICE_NAMELESS_METHOD;
    return hs_text_is(slice, "bindApplication") ? HS_SLICE_APP_START : HS_SLICE_OTHER;
}

/* From `void a.B.f(int, a.C[])`, and whatever follows. */
static bool spell_method(hs_buffer *out, hs_text java)
{
    if (!hs_text_has(java, ')'))
        return false;
    hs_text rest = hs_text_cut(&java, ')');
    hs_text result = hs_text_cut(&rest, ' '), dotted = hs_text_cut(&rest, '(');
    hs_descriptor_from_java(out, hs_text_before_last(dotted, '.'));
    hs_buffer_string(out, "->");
    hs_buffer_text(out, hs_text_after_last(dotted, '.'));
    hs_buffer_char(out, '(');
    while (rest.size)
        hs_descriptor_from_java(out, hs_text_trim(hs_text_cut(&rest, ',')));
    hs_buffer_char(out, ')');
    hs_descriptor_from_java(out, result);
    hs_method_name parts;
    return hs_method_name_split(&parts, hs_buffer_view(out)) && hs_method_name_is_valid(&parts);
}

static bool spell_class(hs_buffer *out, hs_text slice)
{
    if (hs_text_skip(&slice, VERIFYING))
        hs_descriptor_from_java(out, slice);
    else
        hs_buffer_text(out, slice);
    return out->size > 1 && hs_descriptor_is_valid(hs_buffer_view(out));
}

hs_text hs_slice_name_code(hs_buffer *scratch, hs_text slice)
{
    scratch->size = 0;
    bool is_valid = (hs_text_skip(&slice, COMPILING) ? spell_method : spell_class)(scratch, slice);
    return is_valid ? hs_name_to_utf8(scratch->arena, hs_buffer_view(scratch)) : HS_TEXT("");
}

hs_text hs_slice_find_file(hs_text slice)
{
    hs_text_cut(&slice, ')');
    hs_text path = hs_text_from(slice, hs_text_search(slice, FROM) + FROM.size);
    return hs_text_cut(&path, '!');
}
