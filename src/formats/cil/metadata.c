#include "formats/cil/metadata.h"

#include "base/buffer.h"
#include "base/limits.h"

enum { PE_POINTER_AT = 0x3c, PE32_PLUS = 0x20b, SECTION_SIZE = 40, MOST_SECTIONS = 96 };
enum { DEBUG_DIRECTORY = 6, CLI_DIRECTORY = 14, DEBUG_ENTRY_SIZE = 28, CODE_VIEW = 2 };
enum { EXTRA_DATA = 0x40 }; /* a bit beside those that make the heaps' indices wide */

bool hs_metadata_recognise(hs_bytes bytes)
{
    return hs_text_starts(bytes, HS_TEXT("MZ"));
}

hs_cursor hs_metadata_at(const hs_metadata *metadata, uint32_t address)
{
    for (size_t at = 0; at < metadata->sections.size; at += SECTION_SIZE) {
        hs_cursor section = hs_cursor_at(metadata->sections, at + 12);
        uint32_t start = hs_cursor_u32(&section);
        uint32_t size = hs_cursor_u32(&section);
        if (address >= start && address - start < size)
            return hs_cursor_at(metadata->image,
                                (uint64_t)hs_cursor_u32(&section) + (address - start));
    }
    hs_cursor nowhere = hs_cursor_of(metadata->image);
    hs_cursor_fail(&nowhere, "an address is in no section");
    return nowhere;
}

/* Moves to what the address at the cursor points to, and takes as much as the size behind it says.
 */
static hs_cursor follow(const hs_metadata *metadata, hs_cursor *in)
{
    hs_cursor target = hs_metadata_at(metadata, hs_cursor_u32(in));
    hs_cursor part = hs_cursor_part(&target, hs_cursor_u32(in));
    hs_cursor_join(in, &target);
    return part;
}

/* Gives the address of the CLI header, which is 0 in a native program. */
static uint32_t read_pe_headers(hs_metadata *out, hs_cursor *in)
{
    *out = (hs_metadata){in->bytes};
    hs_cursor_seek(in, PE_POINTER_AT);
    hs_cursor_seek(in, hs_cursor_u32(in));
    hs_cursor_require(in, hs_text_equal(hs_cursor_text(in, 4), HS_TEXT("PE\0\0")),
                      "it has no PE header");
    hs_cursor_u16(in); /* machine */
    uint16_t section_count = hs_cursor_u16(in);
    hs_cursor_require(in, section_count <= MOST_SECTIONS, "it has more than 96 sections");
    hs_cursor_text(in, 12); /* time, symbols */
    uint16_t optional_size = hs_cursor_u16(in);
    hs_cursor_u16(in); /* flags */
    hs_cursor optional = hs_cursor_part(in, optional_size);
    out->sections = hs_cursor_text(in, (uint64_t)section_count * SECTION_SIZE);
    size_t directories_at = hs_cursor_u16(&optional) == PE32_PLUS ? 112 : 96;
    hs_cursor_seek(&optional, directories_at + (size_t)DEBUG_DIRECTORY * 8);
    hs_cursor debug = optional;
    out->debug_entries = follow(out, &debug).bytes;
    hs_cursor_seek(&optional, directories_at + (size_t)CLI_DIRECTORY * 8);
    return hs_cursor_u32(&optional);
}

static void read_tables(hs_metadata *out, hs_cursor *in)
{
    hs_cursor_text(in, 6); /* version */
    uint8_t heaps = hs_cursor_u8(in);
    hs_cursor_u8(in);
    uint64_t present = hs_cursor_u64(in);
    hs_cursor_u64(in); /* which are sorted */
    for (size_t i = 0; i < HS_TABLE_COUNT; i++) {
        out->tables[i].row_count = present >> i & 1 ? hs_cursor_u32(in) : 0;
        hs_cursor_require(in, out->tables[i].row_count <= HS_MOST_ROWS, "a table is too long");
    }
    if (heaps & EXTRA_DATA)
        hs_cursor_u32(in);
    hs_tables_lay_out(out->tables, heaps);
    for (hs_metadata_table *table = out->tables; table < out->tables + HS_TABLE_COUNT; table++)
        table->rows = hs_cursor_text(in, (uint64_t)table->row_count * table->row_size);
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
        else if (hs_text_is(name, "#US"))
            out->user_strings = stream.bytes;
    }
    read_tables(out, &tables);
    hs_cursor_join(in, &tables);
}

bool hs_metadata_open(hs_metadata *out, hs_bytes bytes, hs_error *error)
{
    hs_cursor in = hs_cursor_of(bytes);
    uint32_t header = read_pe_headers(out, &in);
    if (!hs_cursor_check(&in, error, ".NET assembly"))
        return false;
    if (!header)
        return hs_fail(error, HS_BAD_INPUT, "a native program or library, not a .NET assembly");
    in = hs_metadata_at(out, header);
    hs_cursor_u64(&in); /* size, version */
    hs_cursor root = follow(out, &in);
    read_streams(out, &root);
    hs_cursor_join(&in, &root);
    return hs_cursor_check(&in, error, ".NET assembly");
}

bool hs_metadata_lacks_assembly(hs_bytes bytes)
{
    hs_cursor in = hs_cursor_of(bytes);
    hs_metadata metadata;
    if (!read_pe_headers(&metadata, &in))
        return !in.failure;
    return hs_metadata_open(&metadata, bytes, &(hs_error){0}) &&
           metadata.tables[HS_TABLE_ASSEMBLY].row_count == 0;
}

uint32_t hs_metadata_cell(const hs_metadata *metadata, int table, uint32_t row, int column)
{
    const hs_metadata_table *found = &metadata->tables[table];
    hs_cursor in =
        hs_cursor_at(found->rows, (uint64_t)(row - 1) * found->row_size + found->offsets[column]);
    return hs_tables_decode(table, column,
                            found->sizes[column] == 4 ? hs_cursor_u32(&in) : hs_cursor_u16(&in));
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

hs_bytes hs_metadata_user_string(const hs_metadata *metadata, uint32_t token)
{
    hs_cursor in = hs_cursor_at(metadata->user_strings, hs_token_row(token));
    return hs_cursor_text(&in, hs_metadata_number(&in) & ~1U); /* an odd last byte is a flag */
}

bool hs_metadata_has_pdb(const hs_metadata *metadata, hs_bytes guid)
{
    for (size_t at = 0; at < metadata->debug_entries.size; at += DEBUG_ENTRY_SIZE) {
        hs_cursor entry = hs_cursor_at(metadata->debug_entries, at + 12);
        bool is_code_view = hs_cursor_u32(&entry) == CODE_VIEW;
        hs_cursor_u64(&entry); /* size, address */
        hs_cursor data = hs_cursor_at(metadata->image, hs_cursor_u32(&entry));
        if (is_code_view && hs_text_is(hs_cursor_text(&data, 4), "RSDS") &&
            hs_text_equal(hs_cursor_text(&data, 16), guid))
            return true;
    }
    return false;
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
