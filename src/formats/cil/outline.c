#include "formats/cil/outline.h"

#include "base/sort.h"
#include "base/task.h"
#include "formats/cil/code.h"
#include "formats/cil/generated.h"
#include "formats/dex/match/outline.h"

enum {
    NOP = 0x00,
    LDLOC_0 = 0x06,
    STLOC_0 = 0x0a,
    STLOC_3 = 0x0d,
    LDARG_S = 0x0e,
    LDLOC_S = 0x11,
    STLOC_S = 0x13,
    LDC_I4_S = 0x1f,
    LDC_R8 = 0x23,
    BR_S = 0x2b,
    BR = 0x38,
    LEAVE = 0xdd,
    LEAVE_S = 0xde,
};

typedef HS_LIST(hs_outline_class) class_list;

/* The work on one assembly. */
typedef struct outliner {
    hs_arena *arena; /* of `classes` */
    class_list classes;
    hs_cil_keyring ring;
    hs_buffer content, stem;
    hs_mention_list mentions;
    uint32_t class_key;
    uint32_t next_interface;
} outliner;

typedef struct outline_job {
    const hs_assemblies *app;
    hs_cil_speller *spell;
    outliner *outliners;
} outline_job;

/* Returns one opcode for all the forms that differ only in the locals or distances they reach. */
static uint32_t plain_opcode(uint32_t opcode)
{
    if (opcode >= LDLOC_0 && opcode <= STLOC_3)
        return opcode < STLOC_0 ? LDLOC_S : STLOC_S;
    if (opcode >= BR_S && opcode < BR)
        return opcode - BR_S + BR;
    return opcode == LEAVE_S ? LEAVE : opcode;
}

static void mention_types(outliner *at, const hs_signature *signature)
{
    for (size_t i = 0; i < signature->mention_count; i++)
        hs_mention_list_add(&at->mentions, signature->mentions[i]);
}

static uint32_t mention_constant(outliner *at, hs_bytes constant)
{
    uint32_t key = hs_key_of(constant);
    at->ring.work += constant.size;
    hs_mention_list_add(&at->mentions, key);
    return key;
}

static uint32_t mention_token(outliner *at, uint32_t token)
{
    if (hs_token_table(token) == HS_TABLE_USER_STRING)
        return mention_constant(at, hs_metadata_user_string(&at->ring.assembly->metadata, token));
    hs_cil_keys keys = hs_cil_keys_of(&at->ring, token);
    if (keys.is_field && keys.owner != at->class_key)
        hs_mention_list_add(&at->mentions, keys.owner);
    hs_mention_list_add(&at->mentions, keys.own.key);
    if (hs_token_table(token) == HS_TABLE_METHOD_SPEC ||
        hs_token_table(token) == HS_TABLE_TYPE_SPEC)
        mention_types(at, &keys.signature);
    return keys.own.invariant;
}

/* Adds the operand to the mentions, and returns its invariant key. */
static uint32_t hash_operand(outliner *at, const hs_il_instruction *instruction)
{
    if (instruction->token)
        return mention_token(at, instruction->token);
    if (instruction->opcode >= LDC_I4_S && instruction->opcode <= LDC_R8)
        return mention_constant(at, instruction->operand);
    bool names_argument = instruction->opcode >= LDARG_S && instruction->opcode < LDLOC_S;
    return names_argument ? hs_key_of(instruction->operand) : 0;
}

static hs_code_hash hash_code(outliner *at, uint32_t row)
{
    hs_code_hasher hasher = hs_code_hasher_start();
    hs_cursor code = hs_il_of(&at->ring.assembly->metadata, row);
    at->ring.work += code.bytes.size;
    for (hs_il_instruction next; !hs_cil_keyring_is_spent(&at->ring) && hs_il_next(&next, &code);)
        if (next.opcode != NOP)
            hs_code_hasher_add(&hasher,
                               hs_key_join(hash_operand(at, &next), plain_opcode(next.opcode)));
    return hs_code_hasher_finish(&hasher);
}

/* The metadata has methods in the order of the source, so each has a position as if by its line. */
static void write_method(outliner *at, hs_method_def method)
{
    const hs_metadata *metadata = &at->ring.assembly->metadata;
    hs_signature signature =
        hs_cil_keys_of(&at->ring, hs_token(HS_TABLE_METHOD_DEF, method.row)).signature;
    at->stem.size = 0;
    bool is_numbered = hs_generated_write_stem(&at->stem, method.name);
    bool is_constructor = hs_text_starts(method.name, HS_TEXT("."));
    bool is_static =
        hs_metadata_cell(metadata, HS_TABLE_METHOD_DEF, method.row, HS_METHOD_DEF_FLAGS) &
        HS_METHOD_STATIC;
    hs_outline_method outlined = {signature.key, (uint16_t)hs_key_of(hs_buffer_view(&at->stem)),
                                  signature.parameters, signature.result,
                                  (uint8_t)(is_static * HS_TRAIT_STATIC |
                                            is_constructor * HS_TRAIT_CONSTRUCTOR |
                                            is_numbered * HS_TRAIT_NUMBERED | HS_TRAIT_HAS_LINE)};
    mention_types(at, &signature);
    hs_code_hash code = hash_code(at, method.row);
    hs_outline_put_method(&at->content, outlined, code, &at->mentions);
}

/* Types are written in the order of their rows, by which interfaces and fields are sorted too. */
static void mention_supertypes(outliner *at, uint32_t row)
{
    const hs_metadata *metadata = &at->ring.assembly->metadata;
    mention_token(at, hs_metadata_cell(metadata, HS_TABLE_TYPE_DEF, row, HS_TYPE_DEF_BASE));
    for (; at->next_interface <= metadata->tables[HS_TABLE_INTERFACE].row_count &&
           hs_metadata_cell(metadata, HS_TABLE_INTERFACE, at->next_interface, HS_INTERFACE_OWNER) <=
               row;
         at->next_interface++)
        mention_token(at, hs_metadata_cell(metadata, HS_TABLE_INTERFACE, at->next_interface,
                                           HS_INTERFACE_TYPE));
}

static void mention_fields(outliner *at, uint32_t row)
{
    const hs_metadata *metadata = &at->ring.assembly->metadata;
    for (uint32_t field = hs_metadata_cell(metadata, HS_TABLE_TYPE_DEF, row, HS_TYPE_DEF_FIELDS);
         field <= metadata->tables[HS_TABLE_FIELD_DEF].row_count &&
         at->ring.owners[HS_TABLE_FIELD_DEF][field] == row;
         field++)
        mention_token(at, hs_token(HS_TABLE_FIELD_DEF, field));
}

static void write_class(outliner *at, const hs_type_def *type)
{
    hs_buffer name = {at->arena};
    hs_cil_write_class_name(&name, type->assembly->name, hs_type_plain_name(type));
    at->class_key = hs_mention_of_class(hs_buffer_view(&name));
    at->content.size = 0;
    mention_supertypes(at, type->row);
    mention_fields(at, type->row);
    hs_outline_put_mentions(&at->content, &at->mentions);
    for (uint32_t i = 0; i < hs_type_method_count(type) && !hs_cil_keyring_is_spent(&at->ring);
         i++) {
        at->ring.work += sizeof(hs_outline_method);
        write_method(at, hs_type_method_at(type, i));
    }
    HS_PUSH(at->arena, &at->classes,
            (hs_outline_class){hs_buffer_view(&name),
                               hs_text_copy(at->arena, hs_buffer_view(&at->content))});
}

static void outline_assembly(void *context, size_t index)
{
    const outline_job *job = context;
    const hs_assembly *assembly = job->app->first_named.items[index];
    outliner *at = &job->outliners[index];
    hs_arena *scratch = hs_arena_new();
    at->ring = hs_cil_keyring_new(scratch, assembly, job->spell);
    at->content.arena = at->stem.arena = scratch;
    for (uint32_t row = 1; row <= assembly->metadata.tables[HS_TABLE_TYPE_DEF].row_count; row++)
        write_class(at, &assembly->types[row]);
    hs_arena_free(scratch);
}

hs_bytes hs_cil_outline_make(hs_arena *arena, const hs_assemblies *app, hs_cil_speller *spell,
                             uint64_t build)
{
    hs_arena *scratch = hs_arena_new();
    size_t count = app->first_named.count;
    outline_job job = {app, spell, HS_NEW(scratch, outliner, count)};
    for (size_t i = 0; i < count; i++)
        job.outliners[i] = (outliner){hs_arena_child(scratch), .next_interface = 1};
    hs_task_parallel(count, outline_assembly, &job);

    class_list classes = {0};
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < job.outliners[i].classes.count; j++)
            HS_PUSH(scratch, &classes, job.outliners[i].classes.items[j]);
    HS_SORT_TEXTS(&classes);
    hs_buffer out = {arena};
    hs_outline_put_header(&out, (hs_outline_header){HS_OUTLINE_VERSION, .build = build});
    for (size_t i = 0; i < classes.count; i++)
        hs_outline_put_class(&out, classes.items[i], i ? classes.items[i - 1].name : HS_TEXT(""));
    hs_arena_free(scratch);
    return hs_buffer_view(&out);
}
