#include "formats/cil/image.h"

enum { FILE_ALIGNMENT = 0x200, SECTION_ALIGNMENT = 0x2000, SECTION_ADDRESS = SECTION_ALIGNMENT };
enum { PE_AT = 0x40, OPTIONAL_HEADER_SIZE = 224, DIRECTORY_COUNT = 16, CLI_DIRECTORY = 14 };
enum { CLI_HEADER_SIZE = HS_IMAGE_CODE_ADDRESS - SECTION_ADDRESS };

static size_t round_up(size_t size, size_t unit)
{
    return (size + unit - 1) / unit * unit;
}

static void put_zeroes(hs_buffer *out, size_t count)
{
    memset(hs_buffer_extend(out, count), 0, count);
}

static hs_bytes write_metadata(hs_arena *arena, const hs_image_stream *streams, size_t count)
{
    hs_buffer out = {arena};
    hs_buffer_text(&out, HS_TEXT("BSJB\1\0\1\0\0\0\0\0")); /* version 1.1 */
    hs_buffer_uint(&out, 12, 4);
    hs_buffer_text(&out, HS_TEXT("v4.0.30319\0\0"));
    hs_buffer_uint(&out, 0, 2); /* flags */
    hs_buffer_uint(&out, count, 2);
    size_t offset = out.size;
    for (size_t i = 0; i < count; i++)
        offset += 8 + round_up(strlen(streams[i].name) + 1, 4);
    for (size_t i = 0; i < count; i++) {
        size_t size = round_up(streams[i].content.size, 4);
        hs_buffer_uint(&out, offset, 4);
        hs_buffer_uint(&out, size, 4);
        hs_buffer_string(&out, streams[i].name);
        hs_buffer_char(&out, 0);
        hs_buffer_align(&out, 4);
        offset += size;
    }
    for (size_t i = 0; i < count; i++) {
        hs_buffer_text(&out, streams[i].content);
        hs_buffer_align(&out, 4);
    }
    return hs_buffer_view(&out);
}

static void write_file_header(hs_buffer *out)
{
    hs_buffer_string(out, "MZ");
    put_zeroes(out, PE_AT - 6);
    hs_buffer_uint(out, PE_AT, 4);
    hs_buffer_text(out, HS_TEXT("PE\0\0"));
    hs_buffer_uint(out, 0x14c, 2); /* i386, which stands for any processor */
    hs_buffer_uint(out, 1, 2);     /* sections */
    put_zeroes(out, 12);           /* time, symbols */
    hs_buffer_uint(out, OPTIONAL_HEADER_SIZE, 2);
    hs_buffer_uint(out, 0x2022, 2); /* a library */
}

static void write_optional_header(hs_buffer *out, size_t section_size)
{
    hs_buffer_uint(out, 0x10b, 2); /* PE32 */
    hs_buffer_uint(out, 48, 2);    /* linker version */
    hs_buffer_uint(out, round_up(section_size, FILE_ALIGNMENT), 4);
    put_zeroes(out, 12); /* sizes of data, entry point */
    hs_buffer_uint(out, SECTION_ADDRESS, 4);
    hs_buffer_uint(out, 0, 4);          /* address of data */
    hs_buffer_uint(out, 0x10000000, 4); /* image base */
    hs_buffer_uint(out, SECTION_ALIGNMENT, 4);
    hs_buffer_uint(out, FILE_ALIGNMENT, 4);
    hs_buffer_uint(out, 4, 8); /* versions of the system and the image */
    hs_buffer_uint(out, 4, 8); /* of the subsystem, and a reserved field */
    hs_buffer_uint(out, SECTION_ADDRESS + round_up(section_size, SECTION_ALIGNMENT), 4);
    hs_buffer_uint(out, FILE_ALIGNMENT, 4); /* size of the headers */
    hs_buffer_uint(out, 0, 4);              /* checksum */
    hs_buffer_uint(out, 3, 2);              /* console */
    hs_buffer_uint(out, 0x8540, 2);         /* the usual flags of a library */
    for (int i = 0; i < 2; i++) {           /* stack and heap */
        hs_buffer_uint(out, 0x100000, 4);
        hs_buffer_uint(out, 0x1000, 4);
    }
    hs_buffer_uint(out, 0, 4); /* loader flags */
    hs_buffer_uint(out, DIRECTORY_COUNT, 4);
    for (int i = 0; i < DIRECTORY_COUNT; i++) {
        hs_buffer_uint(out, i == CLI_DIRECTORY ? SECTION_ADDRESS : 0, 4);
        hs_buffer_uint(out, i == CLI_DIRECTORY ? CLI_HEADER_SIZE : 0, 4);
    }
}

static void write_section_header(hs_buffer *out, size_t section_size)
{
    hs_buffer_text(out, HS_TEXT(".text\0\0\0"));
    hs_buffer_uint(out, section_size, 4);
    hs_buffer_uint(out, SECTION_ADDRESS, 4);
    hs_buffer_uint(out, round_up(section_size, FILE_ALIGNMENT), 4);
    hs_buffer_uint(out, FILE_ALIGNMENT, 4); /* its offset */
    put_zeroes(out, 12);                    /* relocations, line numbers */
    hs_buffer_uint(out, 0x60000020, 4);     /* code, to read and execute */
}

static void write_cli_header(hs_buffer *out, size_t metadata_address, size_t metadata_size)
{
    hs_buffer_uint(out, CLI_HEADER_SIZE, 4);
    hs_buffer_text(out, HS_TEXT("\2\0\5\0")); /* version 2.5 */
    hs_buffer_uint(out, metadata_address, 4);
    hs_buffer_uint(out, metadata_size, 4);
    hs_buffer_uint(out, 1, 4); /* IL only */
    put_zeroes(out, CLI_HEADER_SIZE - 20);
}

hs_bytes hs_image_write(hs_arena *arena, hs_bytes code, const hs_image_stream *streams,
                        size_t count)
{
    hs_bytes metadata = write_metadata(arena, streams, count);
    size_t section_size = CLI_HEADER_SIZE + code.size + metadata.size;
    hs_buffer out = {arena};
    write_file_header(&out);
    write_optional_header(&out, section_size);
    write_section_header(&out, section_size);
    hs_buffer_align(&out, FILE_ALIGNMENT);
    write_cli_header(&out, HS_IMAGE_CODE_ADDRESS + code.size, metadata.size);
    hs_buffer_text(&out, code);
    hs_buffer_text(&out, metadata);
    hs_buffer_align(&out, FILE_ALIGNMENT);
    return hs_buffer_view(&out);
}
