#include "base/map.h"
#include "base/sort.h"
#include "formats/cil/builder.h"
#include "formats/cil/code.h"
#include "formats/coreclr/mibc.h"

/* The compiler takes only the __Canon of this assembly for shared code, although none has the name.
 */
#define SHARED_ASSEMBLY "System.Private.Canon"

typedef struct group {
    hs_text name;
    hs_buffer code;
} group;

typedef struct writer {
    hs_builder *builder;
    hs_cil_decoder decoder;
    hs_buffer blob;
    hs_texts needed; /* the assemblies of one method's type arguments */
    hs_names group_names;
    HS_LIST(group) groups;
    hs_map written; /* tokens */
} writer;

static void put_type(writer *write, const hs_coreclr_type *type);

static void put_arguments(writer *write, hs_coreclr_types arguments)
{
    hs_blob_put_number(&write->blob, (uint32_t)arguments.count);
    for (size_t i = 0; i < arguments.count; i++)
        put_type(write, &arguments.items[i]);
}

static void put_type(writer *write, const hs_coreclr_type *type)
{
    hs_builder *builder = write->builder;
    hs_buffer *out = &write->blob;
    if (type->source) {
        HS_PUSH(builder->arena, &write->needed, type->assembly);
        hs_buffer_uint(out, HS_CIL_INSTANCE, type->arguments.count > 0);
        hs_buffer_uint(out, type->is_value_type ? HS_CIL_VALUE_TYPE : HS_CIL_CLASS, 1);
        hs_blob_put_token(out, hs_builder_import_type(builder, type->source, type->token));
        if (type->arguments.count)
            put_arguments(write, type->arguments);
    } else if (hs_text_is(type->name, HS_SHARED_TYPE)) {
        uint32_t scope = hs_builder_assembly_ref(builder, HS_TEXT(SHARED_ASSEMBLY));
        hs_buffer_uint(out, HS_CIL_CLASS, 1);
        hs_blob_put_token(out,
                          hs_builder_type_ref(builder, scope, hs_text_before_last(type->name, '.'),
                                              hs_text_after_last(type->name, '.')));
    } else {
        hs_buffer_uint(out, hs_cil_primitive_element(type->name), 1);
    }
}

static uint32_t take_blob(writer *write)
{
    uint32_t cell = hs_builder_blob(write->builder, hs_buffer_view(&write->blob));
    write->blob.size = 0;
    return cell;
}

static uint32_t add_owner(writer *write, const hs_coreclr_type *type)
{
    if (!type->arguments.count)
        return hs_builder_import_type(write->builder, type->source, type->token);
    put_type(write, type);
    return hs_builder_add(write->builder, HS_TABLE_TYPE_SPEC, (hs_builder_row){{take_blob(write)}});
}

static uint32_t add_method(writer *write, const hs_coreclr_method *method)
{
    hs_builder *builder = write->builder;
    const hs_assembly *source = method->type.source;
    hs_builder_row row = {{[HS_MEMBER_OWNER] = add_owner(write, &method->type)}};
    row.cells[HS_MEMBER_NAME] = hs_builder_string(builder, method->name);
    row.cells[HS_MEMBER_SIGNATURE] = hs_builder_import_signature(
        builder, source, hs_cil_decode_method(&write->decoder, &source->metadata, method->blob));
    uint32_t member = hs_builder_add(builder, HS_TABLE_MEMBER_REF, row);
    if (!method->arguments.count)
        return member;
    hs_buffer_uint(&write->blob, HS_CIL_ARGUMENTS, 1);
    put_arguments(write, method->arguments);
    return hs_builder_add(builder, HS_TABLE_METHOD_SPEC,
                          (hs_builder_row){{member, take_blob(write)}});
}

/* The compiler reads only the groups whose assemblies it may all depend on. The method's own is
 * first in the name, and the others are sorted. */
static group *find_group(writer *write, hs_text own)
{
    hs_arena *arena = write->builder->arena;
    hs_buffer *name = &write->blob;
    HS_SORT_TEXTS(&write->needed);
    hs_buffer_format(name, "%.*s;", HS_SHOW(own));
    for (size_t i = 0; i < write->needed.count; i++) {
        const hs_text *other = &write->needed.items[i];
        if (!hs_text_equal(*other, own) && !(i && hs_text_equal(*other, other[-1])))
            hs_buffer_format(name, "%.*s;", HS_SHOW(*other));
    }
    uint32_t number = hs_names_add_copy(&write->group_names, hs_buffer_view(name));
    if (number == write->groups.count)
        HS_PUSH(arena, &write->groups, (group){write->group_names.texts.items[number], {arena}});
    name->size = write->needed.count = 0;
    return &write->groups.items[number];
}

static void put_instruction(hs_buffer *code, uint8_t opcode, uint32_t token)
{
    hs_buffer_uint(code, opcode, 1);
    hs_buffer_uint(code, token, token ? 4 : 0);
}

bool hs_mibc_write(hs_bytes *out, hs_arena *arena, const hs_coreclr_methods *methods,
                   hs_error *error)
{
    hs_builder *builder = hs_builder_new(arena, HS_TEXT("Profile"));
    writer write = {builder, {arena}, {arena}, .group_names.arena = arena};
    for (size_t i = 0; i < methods->count; i++) {
        uint32_t token = add_method(&write, &methods->items[i]);
        hs_buffer *code = &find_group(&write, methods->items[i].type.assembly)->code;
        if (hs_map_find(&write.written, token))
            continue;
        hs_map_add(&write.written, arena, token, 1);
        put_instruction(code, HS_IL_LDTOKEN, token);
        put_instruction(code, HS_IL_POP, 0);
    }
    hs_buffer dictionary = {arena};
    HS_SORT_TEXTS(&write.groups);
    for (size_t i = 0; i < write.groups.count; i++) {
        const group *listed = &write.groups.items[i];
        put_instruction(&dictionary, HS_IL_LDSTR, hs_builder_user_string(builder, listed->name));
        put_instruction(&dictionary, HS_IL_LDTOKEN,
                        hs_builder_add_method(builder, hs_text_of(hs_format(arena, "Group%zu", i)),
                                              hs_buffer_view(&listed->code)));
        put_instruction(&dictionary, HS_IL_POP, 0);
    }
    /* With no IL at all, a reader may take the method for one that has no body. */
    if (!dictionary.size)
        put_instruction(&dictionary, HS_IL_RET, 0);
    hs_builder_add_method(builder, HS_TEXT(HS_MIBC_DICTIONARY), hs_buffer_view(&dictionary));
    return hs_builder_finish(out, builder, error);
}
