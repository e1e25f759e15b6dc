#include "formats/cil/tables.h"

/* A column is a row of the table of that number, or one of these. 0 ends a row. */
enum {
    U16 = HS_TABLE_COUNT,
    U32,
    STRING,
    GUID,
    BLOB,
    TYPE_DEF_OR_REF,
    HAS_CONSTANT,
    HAS_ATTRIBUTE,
    HAS_MARSHAL,
    HAS_SECURITY,
    MEMBER_PARENT,
    HAS_SEMANTICS,
    METHOD_DEF_OR_REF,
    MEMBER_FORWARDED,
    IMPLEMENTATION,
    ATTRIBUTE_TYPE,
    RESOLUTION_SCOPE,
    TYPE_OR_METHOD_DEF,
};

/* A coded index is a row of one of several tables, with a tag in its low bits. */
static const struct {
    uint8_t tag_bits, count, tables[22];
} coded_indices[] = {
    [TYPE_DEF_OR_REF] = {2, 3, {0x02, 0x01, 0x1b}},
    [HAS_CONSTANT] = {2, 3, {0x04, 0x08, 0x17}},
    [HAS_ATTRIBUTE] = {5, 22, {0x06, 0x04, 0x01, 0x02, 0x08, 0x09, 0x0a, 0x00, 0x0e, 0x17, 0x14,
                               0x11, 0x1a, 0x1b, 0x20, 0x23, 0x26, 0x27, 0x28, 0x2a, 0x2c, 0x2b}},
    [HAS_MARSHAL] = {1, 2, {0x04, 0x08}},
    [HAS_SECURITY] = {2, 3, {0x02, 0x06, 0x20}},
    [MEMBER_PARENT] = {3, 5, {0x02, 0x01, 0x1a, 0x06, 0x1b}},
    [HAS_SEMANTICS] = {1, 2, {0x14, 0x17}},
    [METHOD_DEF_OR_REF] = {1, 2, {0x06, 0x0a}},
    [MEMBER_FORWARDED] = {1, 2, {0x04, 0x06}},
    [IMPLEMENTATION] = {2, 3, {0x26, 0x23, 0x27}},
    [ATTRIBUTE_TYPE] = {3, 2, {0x06, 0x0a}},
    [RESOLUTION_SCOPE] = {2, 4, {0x00, 0x1a, 0x23, 0x01}},
    [TYPE_OR_METHOD_DEF] = {1, 2, {0x02, 0x06}},
};

/* Tables follow one another with no offsets, so all before the last that is read must be sized. */
static const uint8_t schema[][HS_MOST_COLUMNS] = {
    {U16, STRING, GUID, GUID, GUID},                       /* 0x00 Module */
    {RESOLUTION_SCOPE, STRING, STRING},                    /* 0x01 TypeRef */
    {U32, STRING, STRING, TYPE_DEF_OR_REF, 0x04, 0x06},    /* 0x02 TypeDef */
    {0x04},                                                /* 0x03 FieldPtr */
    {U16, STRING, BLOB},                                   /* 0x04 Field */
    {0x06},                                                /* 0x05 MethodPtr */
    {U32, U16, U16, STRING, BLOB, 0x08},                   /* 0x06 MethodDef */
    {0x08},                                                /* 0x07 ParamPtr */
    {U16, U16, STRING},                                    /* 0x08 Param */
    {0x02, TYPE_DEF_OR_REF},                               /* 0x09 InterfaceImpl */
    {MEMBER_PARENT, STRING, BLOB},                         /* 0x0a MemberRef */
    {U16, HAS_CONSTANT, BLOB},                             /* 0x0b Constant */
    {HAS_ATTRIBUTE, ATTRIBUTE_TYPE, BLOB},                 /* 0x0c CustomAttribute */
    {HAS_MARSHAL, BLOB},                                   /* 0x0d FieldMarshal */
    {U16, HAS_SECURITY, BLOB},                             /* 0x0e DeclSecurity */
    {U16, U32, 0x02},                                      /* 0x0f ClassLayout */
    {U32, 0x04},                                           /* 0x10 FieldLayout */
    {BLOB},                                                /* 0x11 StandAloneSig */
    {0x02, 0x14},                                          /* 0x12 EventMap */
    {0x14},                                                /* 0x13 EventPtr */
    {U16, STRING, TYPE_DEF_OR_REF},                        /* 0x14 Event */
    {0x02, 0x17},                                          /* 0x15 PropertyMap */
    {0x17},                                                /* 0x16 PropertyPtr */
    {U16, STRING, BLOB},                                   /* 0x17 Property */
    {U16, 0x06, HAS_SEMANTICS},                            /* 0x18 MethodSemantics */
    {0x02, METHOD_DEF_OR_REF, METHOD_DEF_OR_REF},          /* 0x19 MethodImpl */
    {STRING},                                              /* 0x1a ModuleRef */
    {BLOB},                                                /* 0x1b TypeSpec */
    {U16, MEMBER_FORWARDED, STRING, 0x1a},                 /* 0x1c ImplMap */
    {U32, 0x04},                                           /* 0x1d FieldRVA */
    {U32, U32},                                            /* 0x1e EncLog */
    {U32},                                                 /* 0x1f EncMap */
    {U32, U16, U16, U16, U16, U32, BLOB, STRING, STRING},  /* 0x20 Assembly */
    {U32},                                                 /* 0x21 AssemblyProcessor */
    {U32, U32, U32},                                       /* 0x22 AssemblyOS */
    {U16, U16, U16, U16, U32, BLOB, STRING, STRING, BLOB}, /* 0x23 AssemblyRef */
    {U32, 0x23},                                           /* 0x24 AssemblyRefProcessor */
    {U32, U32, U32, 0x23},                                 /* 0x25 AssemblyRefOS */
    {U32, STRING, BLOB},                                   /* 0x26 File */
    {U32, U32, STRING, STRING, IMPLEMENTATION},            /* 0x27 ExportedType */
    {U32, U32, STRING, IMPLEMENTATION},                    /* 0x28 ManifestResource */
    {0x02, 0x02},                                          /* 0x29 NestedClass */
    {U16, U16, TYPE_OR_METHOD_DEF, STRING},                /* 0x2a GenericParam */
    {METHOD_DEF_OR_REF, BLOB},                             /* 0x2b MethodSpec */
};

static uint8_t column_size(const hs_metadata_table *tables, unsigned heaps, uint8_t column)
{
    if (column < HS_TABLE_COUNT)
        return tables[column].row_count >> 16 ? 4 : 2;
    if (column < STRING)
        return column == U32 ? 4 : 2;
    if (column < TYPE_DEF_OR_REF) /* in the order of their bits in `heaps` */
        return heaps >> (column - STRING) & 1 ? 4 : 2;
    for (size_t i = 0; i < coded_indices[column].count; i++)
        if (tables[coded_indices[column].tables[i]].row_count >>
            (16 - coded_indices[column].tag_bits))
            return 4;
    return 2;
}

void hs_tables_lay_out(hs_metadata_table tables[HS_TABLE_COUNT], unsigned wide_heaps)
{
    for (size_t i = 0; i < HS_COUNT(schema); i++) {
        hs_metadata_table *table = &tables[i];
        for (size_t column = 0; column < HS_MOST_COLUMNS && schema[i][column]; column++) {
            table->offsets[column] = table->row_size;
            table->sizes[column] = column_size(tables, wide_heaps, schema[i][column]);
            table->row_size = (uint8_t)(table->row_size + table->sizes[column]);
        }
    }
}

uint32_t hs_tables_decode(int table, int column, uint32_t cell)
{
    uint8_t kind = schema[table][column];
    if (kind < TYPE_DEF_OR_REF)
        return cell;
    uint32_t tag = cell & ((1U << coded_indices[kind].tag_bits) - 1);
    return tag < coded_indices[kind].count
               ? hs_token(coded_indices[kind].tables[tag], cell >> coded_indices[kind].tag_bits)
               : 0;
}

uint32_t hs_tables_encode(int table, int column, uint32_t token)
{
    uint8_t kind = schema[table][column];
    if (kind < TYPE_DEF_OR_REF)
        return token;
    for (uint32_t tag = 0; tag < coded_indices[kind].count; tag++)
        if (coded_indices[kind].tables[tag] == hs_token_table(token))
            return hs_token_row(token) << coded_indices[kind].tag_bits | tag;
    return 0;
}
