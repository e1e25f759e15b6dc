#include "base/zip_layout.h"

#include "base/sort.h"

#define DESCRIPTOR_MAGIC HS_TEXT("PK\7\10")

enum { END_BYTES = 22, LOCATOR_BYTES = 20, HAS_DESCRIPTOR = 1 << 3 };

bool hs_zip_take_field(hs_zip_field *out, hs_bytes *extra)
{
    hs_cursor in = hs_cursor_of(*extra);
    out->id = hs_cursor_u16(&in);
    out->content = hs_cursor_text(&in, hs_cursor_u16(&in));
    *extra = hs_text_from(*extra, in.at);
    return !in.failure;
}

hs_bytes hs_zip_find_field(hs_bytes extra, uint16_t id)
{
    for (hs_zip_field field; hs_zip_take_field(&field, &extra);)
        if (field.id == id)
            return field.content;
    return HS_TEXT("");
}

bool hs_zip_ends_with_header(hs_bytes bytes, hs_text name)
{
    size_t least = HS_ZIP_LOCAL_BYTES + name.size;
    for (size_t extra = 0; extra <= UINT16_MAX && least + extra <= bytes.size; extra++) {
        hs_bytes header = hs_text_from(bytes, bytes.size - least - extra);
        hs_cursor sizes = hs_cursor_at(header, HS_ZIP_LOCAL_BYTES - 4);
        if (hs_text_starts(header, HS_ZIP_LOCAL_MAGIC) && hs_cursor_u16(&sizes) == name.size &&
            hs_cursor_u16(&sizes) == extra)
            return hs_text_equal(hs_cursor_text(&sizes, name.size), name);
    }
    return false;
}

static void expect_magic(hs_cursor *in, hs_bytes magic)
{
    hs_cursor_require(in, hs_text_equal(hs_cursor_text(in, magic.size), magic),
                      "a record does not start with its signature");
}

/* The end record is followed by its comment and nothing else. */
static bool find_end(size_t *out, hs_bytes bytes)
{
    for (size_t comment = 0; comment <= UINT16_MAX && comment + END_BYTES <= bytes.size;
         comment++) {
        *out = bytes.size - comment - END_BYTES;
        hs_cursor length = hs_cursor_at(bytes, *out + END_BYTES - 2);
        if (hs_text_starts(hs_text_from(bytes, *out), HS_ZIP_END_MAGIC) &&
            hs_cursor_u16(&length) == comment)
            return true;
    }
    return false;
}

/* A cursor over the directory. */
static hs_cursor find_directory(hs_cursor *in, size_t end)
{
    bool is_zip64 =
        end >= LOCATOR_BYTES &&
        hs_text_starts(hs_text_from(in->bytes, end - LOCATOR_BYTES), HS_ZIP64_LOCATOR_MAGIC);
    if (is_zip64) {
        hs_cursor_seek(in, end - LOCATOR_BYTES + 8);
        hs_cursor_seek(in, hs_cursor_u64(in));
        expect_magic(in, HS_ZIP64_END_MAGIC);
        hs_cursor_text(in, 36); /* its size, versions, disks and counts */
    } else {
        hs_cursor_seek(in, end + 12); /* past the disks and counts */
    }
    uint64_t size = hs_cursor_uint(in, is_zip64 ? 8 : 4);
    hs_cursor_seek(in, hs_cursor_uint(in, is_zip64 ? 8 : 4));
    return hs_cursor_part(in, size);
}

static uint64_t widen(uint32_t number, hs_cursor *zip64)
{
    return number == HS_ZIP64_MARK ? hs_cursor_u64(zip64) : number;
}

/* Reads the local header at the cursor, and the data after it. */
static void read_local(hs_zip_record *record, hs_cursor *in, uint64_t size, uint64_t packed_size)
{
    hs_cursor fixed = hs_cursor_part(in, HS_ZIP_LOCAL_BYTES);
    expect_magic(&fixed, HS_ZIP_LOCAL_MAGIC);
    hs_cursor_u16(&fixed); /* the version */
    uint16_t flags = hs_cursor_u16(&fixed);
    hs_cursor_text(&fixed, 18); /* what the directory has too */
    record->local.fixed = fixed.bytes;
    record->local.name = hs_cursor_text(in, hs_cursor_u16(&fixed));
    record->local.extra = hs_cursor_text(in, hs_cursor_u16(&fixed));
    hs_cursor_join(in, &fixed);

    size_t start = in->at;
    hs_cursor_text(in, packed_size);
    if (flags & HAS_DESCRIPTOR) {
        bool is_zip64 = HS_MAX(size, packed_size) >= HS_ZIP64_MARK ||
                        hs_zip_find_field(record->local.extra, HS_ZIP64_FIELD).size;
        if (hs_text_starts(hs_text_from(in->bytes, in->at), DESCRIPTOR_MAGIC))
            hs_cursor_u32(in);
        hs_cursor_text(in, is_zip64 ? 20 : 12); /* the CRC and both sizes */
    }
    record->data = hs_text_slice(in->bytes, start, in->at);
}

/* Reads the directory's next record, and the entry that it points to among `entries`. */
static bool read_record(hs_zip_record *out, hs_cursor *directory, hs_bytes entries, hs_error *error)
{
    hs_cursor fixed = hs_cursor_part(directory, HS_ZIP_CENTRAL_BYTES);
    expect_magic(&fixed, HS_ZIP_CENTRAL_MAGIC);
    hs_cursor_text(&fixed, 6); /* versions and flags */
    out->is_stored = hs_cursor_u16(&fixed) == 0;
    hs_cursor_text(&fixed, 8); /* the time and the CRC */
    uint32_t short_packed_size = hs_cursor_u32(&fixed);
    uint32_t short_size = hs_cursor_u32(&fixed);
    out->central.fixed = fixed.bytes;
    out->central.name = hs_cursor_text(directory, hs_cursor_u16(&fixed));
    out->central.extra = hs_cursor_text(directory, hs_cursor_u16(&fixed));
    out->central.comment = hs_cursor_text(directory, hs_cursor_u16(&fixed));
    hs_cursor_text(&fixed, 8); /* the disk and attributes */

    hs_cursor zip64 = hs_cursor_of(hs_zip_find_field(out->central.extra, HS_ZIP64_FIELD));
    uint64_t size = widen(short_size, &zip64);
    uint64_t packed_size = widen(short_packed_size, &zip64);
    out->zip64_sizes = hs_text_slice(zip64.bytes, 0, zip64.at);
    out->offset = widen(hs_cursor_u32(&fixed), &zip64);
    hs_cursor_join(directory, &fixed);
    hs_cursor_require(directory, !zip64.failure, "a zip64 field is missing");
    if (!hs_cursor_check(directory, error, "zip directory"))
        return false;

    hs_cursor in = hs_cursor_at(entries, out->offset);
    read_local(out, &in, size, packed_size);
    return hs_cursor_check(&in, error, "zip entry") ||
           hs_fail_in(error, "%.*s", HS_SHOW(out->central.name));
}

static int offset_order(const void *left, const void *right)
{
    const hs_zip_record *const *a = left, *const *b = right;
    return HS_ORDER((*a)->offset, (*b)->offset);
}

static bool sort_by_offset(hs_zip_layout *layout, hs_arena *arena, hs_bytes entries,
                           hs_error *error)
{
    size_t count = layout->records.count, end = 0;
    layout->by_offset = HS_NEW(arena, hs_zip_record *, count);
    for (size_t i = 0; i < count; i++)
        layout->by_offset[i] = &layout->records.items[i];
    hs_sort(layout->by_offset, count, sizeof(hs_zip_record *), offset_order);
    for (size_t i = 0; i < count; i++) {
        const hs_zip_record *record = layout->by_offset[i];
        if (record->offset < end)
            return hs_fail(error, HS_BAD_INPUT, "damaged zip archive: %.*s overlaps %.*s",
                           HS_SHOW(record->central.name),
                           HS_SHOW(layout->by_offset[i - 1]->central.name));
        end = (size_t)(record->data.data - entries.data) + record->data.size;
    }
    layout->before_directory = hs_text_from(entries, end);
    return true;
}

bool hs_zip_layout_read(hs_zip_layout *out, hs_arena *arena, hs_bytes bytes, hs_error *error)
{
    size_t end;
    if (!find_end(&end, bytes))
        return hs_fail(error, HS_BAD_INPUT,
                       "the zip archive does not end with its directory: it is cut off, or "
                       "something was appended");
    *out = (hs_zip_layout){.comment = hs_text_from(bytes, end + END_BYTES)};
    hs_cursor in = hs_cursor_of(bytes), directory = find_directory(&in, end);
    if (!hs_cursor_check(&in, error, "zip directory"))
        return false;
    hs_bytes entries = hs_text_slice(bytes, 0, (size_t)directory.origin);
    while (hs_cursor_left(&directory)) {
        hs_zip_record record = {0};
        if (!read_record(&record, &directory, entries, error))
            return false;
        HS_PUSH(arena, &out->records, record);
    }
    return sort_by_offset(out, arena, entries, error);
}
