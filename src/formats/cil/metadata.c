#include "formats/cil/metadata.h"

#include "base/buffer.h"
#include "base/limits.h"

enum { PE_POINTER_AT = 0x3c, PE32_PLUS = 0x20b, CLI_DIRECTORY = 14, SECTION_SIZE = 40 };
enum { EXTRA_DATA = 0x40 }; /* a bit beside those that make the heaps' indices wide */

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
};

bool hs_metadata_recognise(hs_bytes bytes)
{
    return hs_text_starts(bytes, HS_TEXT("MZ"));
}

/* Moves to where an address of the loaded image lies in the file. */
static void seek_address(hs_cursor *in, hs_bytes sections, uint32_t address)
{
    for (size_t at = 0; at < sections.size; at += SECTION_SIZE) {
        hs_cursor section = hs_cursor_at(sections, at + 12);
        uint32_t start = hs_cursor_u32(&section);
        uint32_t size = hs_cursor_u32(&section);
        if (address >= start && address - start < size) {
            hs_cursor_seek(in, (uint64_t)hs_cursor_u32(&section) + (address - start));
            return;
        }
    }
    hs_cursor_fail(in, "an address is in no section");
}

/* Gives the address of the CLI header, which is 0 in a native program. */
static uint32_t read_pe_headers(hs_bytes *sections, hs_cursor *in)
{
    hs_cursor_seek(in, PE_POINTER_AT);
    hs_cursor_seek(in, hs_cursor_u32(in));
    hs_cursor_require(in, hs_text_equal(hs_cursor_text(in, 4), HS_TEXT("PE\0\0")),
                      "it has no PE header");
    hs_cursor_u16(in); /* machine */
    uint16_t section_count = hs_cursor_u16(in);
    hs_cursor_text(in, 12); /* time, symbols */
    uint16_t optional_size = hs_cursor_u16(in);
    hs_cursor_u16(in); /* flags */
    hs_cursor optional = hs_cursor_part(in, optional_size);
    *sections = hs_cursor_text(in, (uint64_t)section_count * SECTION_SIZE);
    size_t directories_at = hs_cursor_u16(&optional) == PE32_PLUS ? 112 : 96;
    hs_cursor_seek(&optional, directories_at + (size_t)CLI_DIRECTORY * 8);
    return hs_cursor_u32(&optional);
}

static uint8_t column_size(const hs_metadata *metadata, unsigned heaps, uint8_t column)
{
    if (column < HS_TABLE_COUNT)
        return metadata->tables[column].row_count >> 16 ? 4 : 2;
    if (column < STRING)
        return column == U32 ? 4 : 2;
    if (column < TYPE_DEF_OR_REF) /* in the order of their bits in `heaps` */
        return heaps >> (column - STRING) & 1 ? 4 : 2;
    for (size_t i = 0; i < coded_indices[column].count; i++)
        if (metadata->tables[coded_indices[column].tables[i]].row_count >>
            (16 - coded_indices[column].tag_bits))
            return 4;
    return 2;
}

static void read_tables(hs_metadata *out, hs_cursor *in)
{
    hs_cursor_text(in, 6); /* version */
    uint8_t heaps = hs_cursor_u8(in);
    hs_cursor_u8(in);
    uint64_t present = hs_cursor_u64(in);
    hs_cursor_u64(in); /* which are sorted */
    for (size_t i = 0; i < HS_TABLE_COUNT; i++)
        out->tables[i].row_count = present >> i & 1 ? hs_cursor_u32(in) : 0;
    if (heaps & EXTRA_DATA)
        hs_cursor_u32(in);
    for (size_t i = 0; i < HS_COUNT(schema); i++) {
        hs_metadata_table *table = &out->tables[i];
        for (size_t column = 0; column < HS_MOST_COLUMNS && schema[i][column]; column++) {
            table->offsets[column] = table->row_size;
            table->sizes[column] = column_size(out, heaps, schema[i][column]);
            table->row_size = (uint8_t)(table->row_size + table->sizes[column]);
        }
        table->rows = hs_cursor_text(in, (uint64_t)table->row_count * table->row_size);
    }
}

static void read_streams(hs_metadata *out, hs_cursor *in)
{
    hs_cursor_require(in, hs_text_equal(hs_cursor_text(in, 4), HS_TEXT("BSJB")),
                      "its metadata lacks its signature");
    hs_cursor_u64(in);                     /* format version */
    hs_cursor_text(in, hs_cursor_u32(in)); /* runtime version */
    hs_cursor_u16(in);                     /* flags */
    hs_cursor tables = {.origin = in->origin};
    for (uint16_t count = hs_cursor_u16(in); count > 0; count--) {
        hs_cursor whole = *in;
        hs_cursor_seek(&whole, hs_cursor_u32(in));
        hs_cursor stream = hs_cursor_part(&whole, hs_cursor_u32(in));
        hs_cursor_join(in, &whole);
        hs_text name = hs_cursor_string(in);
        hs_cursor_text(in, 3 - name.size % 4);
        if (hs_text_is(name, "#~") || hs_text_is(name, "#-"))
            tables = stream;
        else if (hs_text_is(name, "#Strings"))
            out->strings = stream.bytes;
        else if (hs_text_is(name, "#Blob"))
            out->blobs = stream.bytes;
        else if (hs_text_is(name, "#GUID"))
            out->guids = stream.bytes;
    }
    read_tables(out, &tables);
    hs_cursor_join(in, &tables);
}

bool hs_metadata_open(hs_metadata *out, hs_bytes bytes, hs_error *error)
{
    hs_cursor in = hs_cursor_of(bytes);
    hs_bytes sections;
    *out = (hs_metadata){0};
    uint32_t header = read_pe_headers(&sections, &in);
    if (!header && !in.failure)
        return hs_fail(error, HS_BAD_INPUT, "a native program or library, not a .NET assembly");
    seek_address(&in, sections, header);
    hs_cursor_u64(&in); /* size, version */
    uint32_t address = hs_cursor_u32(&in);
    uint32_t size = hs_cursor_u32(&in);
    seek_address(&in, sections, address);
    hs_cursor root = hs_cursor_part(&in, size);
    read_streams(out, &root);
    hs_cursor_join(&in, &root);
    return hs_cursor_check(&in, error, ".NET assembly");
}

bool hs_metadata_lacks_assembly(hs_bytes bytes)
{
    hs_cursor in = hs_cursor_of(bytes);
    hs_bytes sections;
    hs_metadata metadata;
    if (!read_pe_headers(&sections, &in))
        return !in.failure;
    return hs_metadata_open(&metadata, bytes, &(hs_error){0}) &&
           metadata.tables[HS_TABLE_ASSEMBLY].row_count == 0;
}

uint32_t hs_metadata_cell(const hs_metadata *metadata, int table, uint32_t row, int column)
{
    const hs_metadata_table *found = &metadata->tables[table];
    hs_cursor in =
        hs_cursor_at(found->rows, (uint64_t)(row - 1) * found->row_size + found->offsets[column]);
    return found->sizes[column] == 4 ? hs_cursor_u32(&in) : hs_cursor_u16(&in);
}

hs_text hs_metadata_string(const hs_metadata *metadata, int table, uint32_t row, int column)
{
    size_t at = hs_metadata_cell(metadata, table, row, column);
    hs_cursor in = hs_cursor_of(hs_text_slice(metadata->strings, at, at + HS_MAX_NAME_BYTES + 1));
    return hs_cursor_string(&in);
}

hs_bytes hs_metadata_blob(const hs_metadata *metadata, int table, uint32_t row, int column)
{
    hs_cursor in = hs_cursor_at(metadata->blobs, hs_metadata_cell(metadata, table, row, column));
    return hs_cursor_text(&in, hs_metadata_number(&in));
}

const char *hs_metadata_mvid(const hs_metadata *metadata, hs_arena *arena)
{
    uint32_t number = hs_metadata_cell(metadata, HS_TABLE_MODULE, 1, HS_MODULE_MVID);
    hs_cursor in = hs_cursor_at(metadata->guids, (uint64_t)(number - 1) * 16);
    hs_buffer out = {.arena = arena};
    hs_buffer_format(&out, "%08X", hs_cursor_u32(&in));
    hs_buffer_format(&out, "-%04X", hs_cursor_u16(&in));
    hs_buffer_format(&out, "-%04X", hs_cursor_u16(&in));
    for (int i = 0; i < 8; i++)
        hs_buffer_format(&out, "%s%02X", i == 0 || i == 2 ? "-" : "", hs_cursor_u8(&in));
    return hs_buffer_finish(&out);
}

uint32_t hs_metadata_number(hs_cursor *in)
{
    uint32_t value = hs_cursor_u8(in);
    int following = value < 0x80 ? 0 : value < 0xc0 ? 1 : 3;
    hs_cursor_require(in, value < 0xe0, "a number is malformed");
    value &= following ? 0x3f : 0x7f;
    while (following-- > 0)
        value = value << 8 | hs_cursor_u8(in);
    return value;
}
