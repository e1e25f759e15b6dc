#include "formats/coreclr/carry.h"

#include "formats/coreclr/method.h"
#include "formats/coreclr/signature.h"

static void spell_for_outline(hs_buffer *out, const hs_assembly *assembly,
                              const hs_cil_type *method)
{
    hs_coreclr_signature_write(out, assembly, method);
}

static hs_cil_code code_of(const hs_coreclr_method *method)
{
    return (hs_cil_code){method->type.assembly, method->type.name, true,
                         hs_cil_method_id(method->name, method->signature)};
}

static void rename_type(hs_coreclr_type *type, const hs_type_def *successor)
{
    if (!successor)
        return;
    type->assembly = successor->assembly->name;
    type->name = hs_type_plain_name(successor);
    type->arguments.count = successor->parameter_count ? type->arguments.count : 0;
}

/* False if one is gone. */
static bool follow_arguments(hs_cil_successors *successors, hs_coreclr_types arguments)
{
    for (size_t i = 0; i < arguments.count; i++) {
        hs_coreclr_type *type = &arguments.items[i];
        hs_cil_successor successor =
            hs_cil_successor_of(successors, (hs_cil_code){type->assembly, type->name});
        rename_type(type, successor.type);
        if (successor.is_gone || !follow_arguments(successors, type->arguments))
            return false;
    }
    return true;
}

static void rename_method(hs_coreclr_method *method, hs_arena *arena, hs_cil_successor successor)
{
    const hs_assembly *assembly = successor.type->assembly;
    const hs_cil_type *signature = hs_cil_decode_method(
        &(hs_cil_decoder){arena}, &assembly->metadata, successor.method.signature);
    hs_buffer spelled = {arena};
    if (!signature || !hs_coreclr_signature_write(&spelled, assembly, signature))
        return;
    method->name = successor.method.name;
    method->signature = hs_buffer_view(&spelled);
    method->arguments.count = signature->number ? method->arguments.count : 0;
}

static hs_text follow(hs_cil_successors *successors, hs_arena *arena, hs_text name)
{
    hs_coreclr_method method;
    if (hs_coreclr_method_parse(&method, arena, name))
        return name;
    hs_cil_successor successor = hs_cil_successor_of(successors, code_of(&method));
    rename_type(&method.type, successor.type);
    if (successor.method.row)
        rename_method(&method, arena, successor);
    if (successor.is_gone || !follow_arguments(successors, method.type.arguments) ||
        !follow_arguments(successors, method.arguments))
        return HS_TEXT("");
    hs_buffer now = {arena};
    hs_coreclr_method_write(&now, &method);
    return hs_buffer_view(&now);
}

static hs_text name_method(hs_arena *arena, hs_cil_successor definition)
{
    hs_coreclr_method method = {0};
    hs_buffer name = {arena};
    rename_type(&method.type, definition.type);
    rename_method(&method, arena, definition);
    if (method.signature.size)
        hs_coreclr_method_write(&name, &method);
    return hs_buffer_view(&name);
}

static bool find_code(hs_cil_code *out, hs_arena *arena, hs_text name)
{
    hs_coreclr_method method;
    if (hs_coreclr_method_parse(&method, arena, name))
        return false;
    *out = code_of(&method);
    return method.type.arguments.count + method.arguments.count == 0;
}

const hs_cil_dialect hs_coreclr_dialect = {spell_for_outline, follow, name_method, find_code};
