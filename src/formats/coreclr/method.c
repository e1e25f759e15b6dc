#include "formats/coreclr/method.h"

hs_coreclr_types hs_coreclr_untold_arguments(hs_arena *arena)
{
    hs_coreclr_type *any = HS_NEW(arena, hs_coreclr_type, 1);
    any->name = HS_TEXT(HS_UNTOLD);
    return (hs_coreclr_types){any, 1};
}

static bool are_untold(hs_coreclr_types arguments)
{
    for (size_t i = 0; i < arguments.count; i++) {
        const hs_coreclr_type *type = &arguments.items[i];
        if (hs_text_is(type->assembly, HS_UNTOLD) ||
            hs_text_starts(type->name, HS_TEXT(HS_UNTOLD)) || are_untold(type->arguments))
            return true;
    }
    return false;
}

bool hs_coreclr_is_untold(const hs_coreclr_method *method)
{
    return are_untold(method->type.arguments) || are_untold(method->arguments);
}

static void write_type(hs_buffer *out, const hs_coreclr_type *type);

static void write_arguments(hs_buffer *out, hs_coreclr_types arguments)
{
    for (size_t i = 0; i < arguments.count; i++) {
        hs_buffer_char(out, i ? ',' : '[');
        write_type(out, &arguments.items[i]);
    }
    hs_buffer_string(out, arguments.count ? "]" : "");
}

static void write_type(hs_buffer *out, const hs_coreclr_type *type)
{
    if (type->assembly.size) {
        hs_buffer_char(out, '[');
        hs_buffer_escape_with(out, type->assembly, "[]: ");
        hs_buffer_char(out, ']');
    }
    for (hs_text rest = type->name; rest.size;) {
        hs_buffer_escape_with(out, hs_text_cut(&rest, '/'), "[]: ,+");
        hs_buffer_string(out, rest.size ? "+" : "");
    }
    write_arguments(out, type->arguments);
}

void hs_coreclr_method_write(hs_buffer *out, const hs_coreclr_method *method)
{
    write_type(out, &method->type);
    hs_buffer_string(out, "::");
    hs_buffer_escape_with(out, method->name, hs_text_ends(method->name, HS_TEXT("]")) ? " ]" : " ");
    write_arguments(out, method->arguments);
    hs_buffer_char(out, ' ');
    hs_buffer_escape(out, hs_text_trim(method->signature));
}

bool hs_coreclr_method_add(hs_profile *profile, hs_buffer *scratch, const hs_coreclr_method *method)
{
    scratch->size = 0;
    hs_coreclr_method_write(scratch, method);
    hs_text name = hs_buffer_view(scratch);
    if (!hs_coreclr_is_name(scratch->arena, HS_METHOD, name))
        return false;
    hs_profile_add(profile, (hs_entry){hs_text_copy(profile->arena, name), .kind = HS_METHOD,
                                       .flags = HS_HOT});
    return true;
}
