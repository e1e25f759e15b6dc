#include "formats/mono/carry.h"

#include "formats/mono/bind.h"
#include "formats/mono/entry.h"
#include "formats/mono/signature.h"

typedef struct renaming {
    hs_text from, to;
} renaming;

/* One entry on its way from the old build's records to the new one's. */
typedef struct carrying {
    hs_cil_successors *successors;
    hs_aprof old, new;
    HS_LIST(renaming) renames; /* of its types */
    bool is_gone;
} carrying;

/* An entry's signature has its type arguments filled in. So a signature with type parameters cannot
 * be told from the entry, and the number of its parameters stands for it. */
static void spell_count(hs_buffer *out, uint32_t parameter_count)
{
    hs_buffer_format(out, "#%u", parameter_count);
}

static void spell_for_outline(hs_buffer *out, const hs_assembly *assembly,
                              const hs_cil_type *method)
{
    size_t start = out->size;
    hs_mono_signature_write(out, &(hs_mono_signature_context){assembly}, method);
    if (hs_text_has(hs_text_from(hs_buffer_view(out), start), HS_ANY_TYPE)) {
        out->size = start;
        spell_count(out, method->part_count - 1);
    }
}

static hs_cil_code code_of_type(const hs_aprof *aprof, uint32_t position)
{
    hs_cil_code code = {hs_aprof_assembly_of(aprof, position), aprof->types.items[position].name};
    hs_text_skip(&code.type, HS_TEXT("."));
    return code;
}

static hs_cil_code code_of_method(const hs_aprof *aprof, const hs_aprof_method *method,
                                  hs_text signature)
{
    hs_cil_code code = code_of_type(aprof, method->type);
    code.is_method = true;
    code.method = hs_cil_method_id(method->name, signature);
    return code;
}

static bool is_instance(const hs_aprof *aprof, const hs_aprof_method *method)
{
    return method->instance.count || aprof->types.items[method->type].instance.count;
}

static hs_cil_successor find_successor(carrying *carry, hs_cil_code code)
{
    hs_cil_successor successor = hs_cil_successor_of(carry->successors, code);
    carry->is_gone |= successor.is_gone;
    return successor;
}

static uint32_t follow_type(carrying *carry, uint32_t position, const hs_type_def *successor);

static hs_aprof_instance follow_instance(carrying *carry, hs_aprof_instance instance)
{
    uint32_t *types = HS_NEW(carry->new.arena, uint32_t, instance.count);
    for (uint32_t i = 0; i < instance.count; i++) {
        hs_cil_code code = code_of_type(&carry->old, instance.types[i]);
        types[i] = follow_type(carry, instance.types[i], find_successor(carry, code).type);
    }
    return (hs_aprof_instance){types, instance.count};
}

/* Gives its position among the new records. `successor` is NULL if it keeps its name. */
static uint32_t follow_type(carrying *carry, uint32_t position, const hs_type_def *successor)
{
    const hs_aprof_type *type = &carry->old.types.items[position];
    hs_aprof_instance instance = follow_instance(carry, type->instance);
    if (!successor)
        return hs_aprof_intern(&carry->new, hs_aprof_assembly_of(&carry->old, position), type->name,
                               instance);
    HS_PUSH(carry->new.arena, &carry->renames,
            (renaming){code_of_type(&carry->old, position).type, hs_type_plain_name(successor)});
    instance.count = successor->parameter_count ? instance.count : 0;
    return hs_aprof_intern(&carry->new, successor->assembly->name, successor->name, instance);
}

/* The rename of the type whose whole name *rest starts with, or NULL. */
static const renaming *find_rename(const carrying *carry, hs_text rest)
{
    for (size_t i = 0; i < carry->renames.count; i++) {
        hs_text after = rest;
        if (hs_text_skip(&after, carry->renames.items[i].from) && after.size &&
            hs_text_has(HS_TEXT("(),<>[&* "), after.data[0]))
            return &carry->renames.items[i];
    }
    return NULL;
}

/* For a method whose definition cannot tell, such as one of the class library that has a state
 * machine for a type argument. */
static hs_text with_new_types(const carrying *carry, hs_text signature)
{
    hs_buffer out = {carry->new.arena};
    for (bool starts_type = true; signature.size;) {
        const renaming *found = starts_type ? find_rename(carry, signature) : NULL;
        hs_buffer_text(&out, found ? found->to : hs_text_slice(signature, 0, 1));
        starts_type = !found && hs_text_has(HS_TEXT("(,< "), signature.data[0]);
        signature = hs_text_from(signature, found ? found->from.size : 1);
    }
    return hs_buffer_view(&out);
}

static void follow_method(carrying *carry, hs_aprof_method method)
{
    hs_cil_code code = code_of_method(&carry->old, &method, method.signature);
    if (is_instance(&carry->old, &method) && !hs_cil_hash_code(carry->successors, true, code)) {
        hs_buffer count = {carry->new.arena};
        spell_count(&count, method.parameter_count);
        code = code_of_method(&carry->old, &method, hs_buffer_view(&count));
    }
    hs_cil_successor successor = find_successor(carry, code);
    method.type = follow_type(carry, method.type, successor.type);
    method.instance = follow_instance(carry, method.instance);
    method.signature = with_new_types(carry, method.signature);
    if (successor.method.row)
        hs_mono_redefine(&method, &carry->new, successor.type, &successor.method);
    HS_PUSH(carry->new.arena, &carry->new.methods, method);
}

static hs_text follow(hs_cil_successors *successors, hs_arena *arena, hs_text name)
{
    carrying carry = {successors, {arena}, {arena}};
    hs_profile spelled = {arena};
    hs_kind kind;
    uint32_t position;
    if (hs_entry_to_aprof(&kind, &position, &carry.old, name))
        return name;
    if (kind == HS_METHOD) {
        follow_method(&carry, carry.old.methods.items[position]);
    } else {
        hs_cil_successor successor = find_successor(&carry, code_of_type(&carry.old, position));
        position = follow_type(&carry, position, successor.type);
        carry.new.types.items[position].is_listed = true;
    }
    hs_entries_from_aprof(&spelled, &carry.new);
    return carry.is_gone ? HS_TEXT("") : spelled.entries.items[0].name;
}

static hs_text name_method(hs_arena *arena, hs_cil_successor definition)
{
    const hs_type_def *type = definition.type;
    hs_aprof aprof = {arena};
    hs_profile spelled = {arena};
    hs_aprof_method method = {
        hs_aprof_intern(&aprof, type->assembly->name, type->name, (hs_aprof_instance){0}),
        .signature = HS_TEXT("")};
    hs_mono_redefine(&method, &aprof, type, &definition.method);
    if (!method.signature.size)
        return method.signature;
    HS_PUSH(arena, &aprof.methods, method);
    hs_entries_from_aprof(&spelled, &aprof);
    return spelled.entries.items[0].name;
}

static bool find_code(hs_cil_code *out, hs_arena *arena, hs_text name)
{
    hs_aprof aprof = {arena};
    hs_kind kind;
    uint32_t position;
    if (hs_entry_to_aprof(&kind, &position, &aprof, name))
        return false;
    const hs_aprof_method *method = aprof.methods.items;
    *out =
        method ? code_of_method(&aprof, method, method->signature) : code_of_type(&aprof, position);
    return aprof.types.count == 1 && !(method && method->instance.count);
}

const hs_cil_dialect hs_mono_dialect = {spell_for_outline, follow, name_method, find_code};
