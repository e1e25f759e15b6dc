#include "formats/cil/keys.h"

#include "formats/cil/generated.h"

/* A dollar sign would be read as the start of an inner class. */
static void write_simple_name(hs_buffer *out, hs_text name)
{
    size_t start = out->size;
    bool is_numbered = hs_generated_write_stem(out, name);
    for (size_t at = start; at < out->size; at++)
        if (out->data[at] == '$')
            out->data[at] = '#';
    if (is_numbered)
        hs_buffer_format(out, "$%u", hs_key_of(name));
}

void hs_cil_write_class_name(hs_buffer *out, hs_text assembly, hs_text type)
{
    hs_text outermost = hs_text_cut(&type, '/'), space = hs_text_before_last(outermost, '.');
    hs_buffer_char(out, 'L');
    hs_buffer_text(out, assembly);
    hs_buffer_char(out, '/');
    hs_buffer_replacing(out, space, '.', '/');
    hs_buffer_string(out, space.size ? "/" : "");
    write_simple_name(out, hs_text_after_last(outermost, '.'));
    while (type.size) {
        hs_buffer_char(out, '$');
        write_simple_name(out, hs_text_cut(&type, '/'));
    }
    hs_buffer_char(out, ';');
}

/* A type's members are the rows from its first up to the next type's first. */
static uint32_t *list_owners(hs_arena *arena, const hs_metadata *metadata, int table, int column)
{
    uint32_t row = metadata->tables[table].row_count;
    uint32_t *owners = HS_NEW(arena, uint32_t, (size_t)row + 1);
    for (uint32_t type = metadata->tables[HS_TABLE_TYPE_DEF].row_count; type > 0; type--) {
        uint32_t first = hs_metadata_cell(metadata, HS_TABLE_TYPE_DEF, type, column);
        for (; row > 0 && row >= first; row--)
            owners[row] = type;
    }
    return owners;
}

hs_cil_keyring hs_cil_keyring_new(hs_arena *arena, const hs_assembly *assembly,
                                  hs_cil_speller *spell)
{
    static const int tables[] = {HS_TABLE_TYPE_REF,   HS_TABLE_TYPE_DEF,   HS_TABLE_FIELD_DEF,
                                 HS_TABLE_METHOD_DEF, HS_TABLE_MEMBER_REF, HS_TABLE_TYPE_SPEC,
                                 HS_TABLE_METHOD_SPEC};
    const hs_metadata *metadata = &assembly->metadata;
    hs_cil_keyring ring = {assembly, spell, .decoder = {arena}, {arena}, {arena}};
    for (size_t i = 0; i < HS_COUNT(tables); i++)
        ring.by_row[tables[i]] =
            HS_NEW(arena, hs_cil_keys, (size_t)metadata->tables[tables[i]].row_count + 1);
    ring.owners[HS_TABLE_FIELD_DEF] =
        list_owners(arena, metadata, HS_TABLE_FIELD_DEF, HS_TYPE_DEF_FIELDS);
    ring.owners[HS_TABLE_METHOD_DEF] =
        list_owners(arena, metadata, HS_TABLE_METHOD_DEF, HS_TYPE_DEF_METHODS);
    return ring;
}

static hs_cil_keys of_named_type(hs_cil_keyring *ring, uint32_t token)
{
    ring->text.size = ring->class_name.size = 0;
    hs_text assembly = hs_assembly_spell_type(&ring->text, ring->assembly, token);
    hs_text name = hs_buffer_view(&ring->text);
    hs_cil_write_class_name(&ring->class_name, assembly, name);
    ring->work += ring->class_name.size;
    bool is_of_platform =
        hs_token_table(token) == HS_TABLE_TYPE_REF && hs_text_starts(name, HS_TEXT("System."));
    return (hs_cil_keys){{hs_mention_of_class(hs_buffer_view(&ring->class_name)),
                          is_of_platform ? hs_key_of(name) : HS_ANY_APP_CLASS}};
}

/* Gives the type's invariant key, and adds the app's types in it to the signature's mentions. */
static uint32_t add_type(hs_signature *signature, hs_cil_keyring *ring, const hs_cil_type *type)
{
    uint32_t invariant = 0;
    for (const hs_cil_type *part = type; part < hs_cil_next(type); part++) {
        hs_mention named = {.invariant = hs_key_join(part->element, part->number)};
        if (hs_cil_is_named(part))
            named = hs_cil_keys_of(ring, part->number).own;
        if (named.invariant == HS_ANY_APP_CLASS && signature->mention_count < HS_SIGNATURE_MENTIONS)
            signature->mentions[signature->mention_count++] = named.key;
        invariant = hs_key_join(invariant, named.invariant);
    }
    return invariant;
}

/* An instance of a generic type is mentioned as that type. */
static hs_cil_keys of_type_spec(hs_cil_keyring *ring, uint32_t token)
{
    const hs_cil_type *type = hs_cil_decode_type(&ring->decoder, &ring->assembly->metadata, token);
    hs_cil_keys keys = {0};
    ring->work += ring->decoder.types.count;
    if (!type)
        return keys;
    keys.own.key = keys.own.invariant = add_type(&keys.signature, ring, type);
    if (type->element == HS_CIL_INSTANCE && hs_cil_is_named(type + 1))
        keys.own = hs_cil_keys_of(ring, type[1].number).own;
    return keys;
}

/* The compiler numbers the fields that cache lambdas too. */
static hs_cil_keys of_field(hs_cil_keyring *ring, hs_cil_keys owner, hs_text name)
{
    ring->text.size = 0;
    hs_generated_write_stem(&ring->text, name);
    ring->work += name.size;
    uint32_t key = hs_key_join(hs_key_of(hs_buffer_view(&ring->text)), 'f');
    return (hs_cil_keys){{key, key}, owner.own.key, owner.signature, .is_field = true};
}

static hs_cil_keys of_method(hs_cil_keyring *ring, hs_cil_keys owner, hs_text name, hs_bytes blob)
{
    const hs_cil_type *method =
        hs_cil_decode_method(&ring->decoder, &ring->assembly->metadata, blob);
    hs_signature signature = owner.signature;
    ring->text.size = 0;
    if (method) {
        uint32_t parameters = 0;
        signature.result = (uint8_t)add_type(&signature, ring, method + 1);
        for (const hs_cil_type *part = hs_cil_second_part(method); part < hs_cil_next(method);
             part = hs_cil_next(part))
            parameters = hs_key_join(parameters, add_type(&signature, ring, part));
        signature.parameters = (uint16_t)parameters;
        ring->text.size = 0;
        ring->spell(&ring->text, ring->assembly, method);
    }
    ring->work += name.size + ring->text.size + ring->decoder.types.count;
    signature.key = hs_cil_method_id(name, hs_buffer_view(&ring->text));
    uint32_t invariant = owner.own.invariant == HS_ANY_APP_CLASS
                             ? signature.result
                             : hs_key_join(owner.own.invariant, signature.key);
    return (hs_cil_keys){
        {hs_mention_of_method(owner.own.key, signature.key), invariant}, owner.own.key, signature};
}

static hs_cil_keys of_owner(hs_cil_keyring *ring, uint32_t token)
{
    uint32_t row = ring->owners[hs_token_table(token)][hs_token_row(token)];
    return hs_cil_keys_of(ring, hs_token(HS_TABLE_TYPE_DEF, row));
}

static hs_cil_keys of_member_ref(hs_cil_keyring *ring, uint32_t row)
{
    const hs_metadata *metadata = &ring->assembly->metadata;
    hs_cil_keys owner =
        hs_cil_keys_of(ring, hs_metadata_cell(metadata, HS_TABLE_MEMBER_REF, row, HS_MEMBER_OWNER));
    hs_text name = hs_metadata_string(metadata, HS_TABLE_MEMBER_REF, row, HS_MEMBER_NAME);
    hs_bytes blob = hs_metadata_blob(metadata, HS_TABLE_MEMBER_REF, row, HS_MEMBER_SIGNATURE);
    return blob.size && blob.data[0] == HS_CIL_FIELD ? of_field(ring, owner, name)
                                                     : of_method(ring, owner, name, blob);
}

/* An instance of a generic method is mentioned as that method, with its arguments beside it. */
static hs_cil_keys of_method_spec(hs_cil_keyring *ring, uint32_t row)
{
    const hs_metadata *metadata = &ring->assembly->metadata;
    hs_cil_keys keys = hs_cil_keys_of(
        ring, hs_metadata_cell(metadata, HS_TABLE_METHOD_SPEC, row, HS_METHOD_SPEC_METHOD));
    const hs_cil_type *arguments = hs_cil_decode_arguments(&ring->decoder, metadata, row);
    keys.signature.mention_count = 0;
    ring->work += ring->decoder.types.count;
    if (arguments)
        keys.own.invariant =
            hs_key_join(keys.own.invariant, add_type(&keys.signature, ring, arguments));
    return keys;
}

static hs_cil_keys work_out(hs_cil_keyring *ring, uint32_t token)
{
    const hs_metadata *metadata = &ring->assembly->metadata;
    int table = hs_token_table(token);
    uint32_t row = hs_token_row(token);
    switch (table) {
    case HS_TABLE_TYPE_SPEC:
        return of_type_spec(ring, token);
    case HS_TABLE_FIELD_DEF:
        return of_field(ring, of_owner(ring, token),
                        hs_metadata_string(metadata, table, row, HS_FIELD_DEF_NAME));
    case HS_TABLE_METHOD_DEF:
        return of_method(ring, of_owner(ring, token),
                         hs_metadata_string(metadata, table, row, HS_METHOD_DEF_NAME),
                         hs_metadata_blob(metadata, table, row, HS_METHOD_DEF_SIGNATURE));
    case HS_TABLE_MEMBER_REF:
        return of_member_ref(ring, row);
    case HS_TABLE_METHOD_SPEC:
        return of_method_spec(ring, row);
    default:
        return of_named_type(ring, token);
    }
}

hs_cil_keys hs_cil_keys_of(hs_cil_keyring *ring, uint32_t token)
{
    int table = hs_token_table(token);
    uint32_t row = hs_token_row(token);
    if (table >= HS_TABLE_COUNT || !ring->by_row[table] || row == 0 ||
        row > ring->assembly->metadata.tables[table].row_count || hs_cil_keyring_is_spent(ring))
        return (hs_cil_keys){0};
    hs_cil_keys *keys = &ring->by_row[table][row];
    if (!keys->is_known) {
        *keys = work_out(ring, token);
        keys->is_known = true;
    }
    return *keys;
}
