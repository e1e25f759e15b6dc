#include "base/zip_edit.h"

#include "base/buffer.h"
#include "base/compress.h"

enum {
    ALIGNMENT_FIELD = 0xd935, /* apksigner's: the alignment in two bytes, then padding */
    ALIGNMENT_FIELD_BYTES = 6,
    WORD_BYTES = 4,
    STORED_VERSION = 10,
    ZIP64_VERSION = 45,
};

typedef struct copy {
    hs_arena *arena;
    hs_texts parts;
    uint64_t size; /* of the parts together */
    hs_buffer directory;
    uint64_t count; /* of the directory's records */
} copy;

/* Neighbours become one part, so that a run of entries takes one write. */
static void append(copy *out, hs_bytes bytes)
{
    hs_bytes *last = out->parts.count ? &out->parts.items[out->parts.count - 1] : NULL;
    if (last && last->data + last->size == bytes.data)
        last->size += bytes.size;
    else if (bytes.size)
        HS_PUSH(out->arena, &out->parts, bytes);
    out->size += bytes.size;
}

static uint64_t data_offset(uint64_t offset, const hs_zip_header *local)
{
    return offset + local->fixed.size + local->name.size + local->extra.size;
}

/* The largest that an entry has among those that Android asks for, and the one that it states. */
static unsigned alignment_of(const hs_zip_record *record)
{
    hs_cursor stated = hs_cursor_of(hs_zip_find_field(record->local.extra, ALIGNMENT_FIELD));
    const unsigned choices[] = {WORD_BYTES, 4096, 16384, hs_cursor_u16(&stated)};
    unsigned alignment = 1;
    for (size_t i = 0; record->is_stored && i < HS_COUNT(choices); i++)
        if (choices[i] && choices[i] % alignment == 0 &&
            data_offset(record->offset, &record->local) % choices[i] == 0)
            alignment = choices[i];
    return alignment;
}

static void write_field_head(hs_buffer *out, uint16_t id, size_t size)
{
    hs_buffer_uint(out, id, 2);
    hs_buffer_uint(out, size, 2);
}

/* Leaves out the fields with that id, and zeroes that only pad. */
static hs_buffer fields_without(hs_arena *arena, hs_bytes extra, uint16_t id)
{
    hs_buffer kept = {arena};
    for (hs_zip_field field; hs_zip_take_field(&field, &extra);) {
        if (field.id == id || (field.id == 0 && field.content.size == 0))
            continue;
        write_field_head(&kept, field.id, field.content.size);
        hs_buffer_text(&kept, field.content);
    }
    return kept;
}

static bool check_room(const hs_zip_header *header, hs_error *error)
{
    return header->extra.size <= UINT16_MAX ||
           hs_fail(error, HS_BAD_INPUT, "%.*s cannot be moved: its extra fields leave no room",
                   HS_SHOW(header->name));
}

/* The header with the padding that aligns its data at the end of the copy. */
static hs_zip_header pad(const copy *out, hs_zip_header local, unsigned alignment)
{
    hs_buffer extra = fields_without(out->arena, local.extra, ALIGNMENT_FIELD);
    local.extra = hs_buffer_view(&extra);
    uint64_t unpadded = data_offset(out->size, &local) + ALIGNMENT_FIELD_BYTES;
    size_t padding = (size_t)((alignment - unpadded % alignment) % alignment);
    write_field_head(&extra, ALIGNMENT_FIELD, 2 + padding);
    hs_buffer_uint(&extra, alignment, 2);
    memset(hs_buffer_extend(&extra, padding), 0, padding);

    hs_buffer fixed = {out->arena};
    hs_buffer_text(&fixed, hs_text_slice(local.fixed, 0, HS_ZIP_LOCAL_BYTES - 2));
    hs_buffer_uint(&fixed, extra.size, 2);
    return (hs_zip_header){hs_buffer_view(&fixed), local.name, hs_buffer_view(&extra)};
}

static bool append_entry(copy *out, const hs_zip_record *record, unsigned alignment,
                         hs_error *error)
{
    hs_zip_header local = record->local;
    if (data_offset(out->size, &local) % alignment != 0)
        local = pad(out, local, alignment);
    append(out, local.fixed);
    append(out, local.name);
    append(out, local.extra);
    append(out, record->data);
    return check_room(&local, error);
}

/* The directory's extra fields for an entry that moves to or from an offset that needs zip64. */
static hs_bytes restate_zip64(hs_arena *arena, const hs_zip_record *record, uint64_t offset)
{
    hs_buffer extra = fields_without(arena, record->central.extra, HS_ZIP64_FIELD);
    size_t offset_size = offset >= HS_ZIP64_MARK ? 8 : 0;
    if (record->zip64_sizes.size + offset_size) {
        write_field_head(&extra, HS_ZIP64_FIELD, record->zip64_sizes.size + offset_size);
        hs_buffer_text(&extra, record->zip64_sizes);
        hs_buffer_uint(&extra, offset, offset_size);
    }
    return hs_buffer_view(&extra);
}

static bool list_entry(copy *out, const hs_zip_record *record, uint64_t offset, hs_error *error)
{
    hs_buffer *directory = &out->directory;
    hs_zip_header central = record->central;
    if (offset >= HS_ZIP64_MARK ||
        hs_zip_find_field(central.extra, HS_ZIP64_FIELD).size > record->zip64_sizes.size)
        central.extra = restate_zip64(out->arena, record, offset);
    hs_buffer_text(directory, hs_text_slice(central.fixed, 0, 30)); /* up to the name's size */
    hs_buffer_uint(directory, central.extra.size, 2);
    hs_buffer_uint(directory, central.comment.size, 2);
    hs_buffer_uint(directory, 0, 2);                                 /* the disk */
    hs_buffer_text(directory, hs_text_slice(central.fixed, 36, 42)); /* attributes */
    hs_buffer_uint(directory, HS_MIN(offset, HS_ZIP64_MARK), 4);
    hs_buffer_text(directory, central.name);
    hs_buffer_text(directory, central.extra);
    hs_buffer_text(directory, central.comment);
    out->count++;
    return check_room(&central, error);
}

static hs_zip_record record_of(hs_arena *arena, const hs_zip_member *member)
{
    hs_text name = hs_text_of(member->name);
    hs_buffer local = {arena}, central = {arena};
    hs_buffer_text(&local, HS_ZIP_LOCAL_MAGIC);
    hs_buffer_uint(&local, STORED_VERSION, 2);
    hs_buffer_uint(&local, 0, 6); /* flags, the method and the time of day */
    hs_buffer_uint(&local, HS_ZIP_FIXED_DATE, 2);
    hs_buffer_uint(&local, hs_crc32(member->content), 4);
    hs_buffer_uint(&local, member->content.size, 4);
    hs_buffer_uint(&local, member->content.size, 4);
    hs_buffer_uint(&local, name.size, 2);
    hs_buffer_uint(&local, 0, 2);

    hs_buffer_text(&central, HS_ZIP_CENTRAL_MAGIC);
    hs_buffer_uint(&central, STORED_VERSION, 2);
    hs_buffer_text(&central, hs_text_from(hs_buffer_view(&local), HS_ZIP_LOCAL_MAGIC.size));
    size_t rest = HS_ZIP_CENTRAL_BYTES - central.size;
    memset(hs_buffer_extend(&central, rest), 0, rest);
    return (hs_zip_record){.central = {hs_buffer_view(&central), name},
                           .local = {hs_buffer_view(&local), name},
                           .data = member->content};
}

static void write_zip64_end(hs_buffer *end, const copy *out)
{
    hs_buffer_text(end, HS_ZIP64_END_MAGIC);
    hs_buffer_uint(end, 44, 8); /* the size of the rest */
    hs_buffer_uint(end, ZIP64_VERSION, 2);
    hs_buffer_uint(end, ZIP64_VERSION, 2);
    hs_buffer_uint(end, 0, 8); /* disks */
    hs_buffer_uint(end, out->count, 8);
    hs_buffer_uint(end, out->count, 8);
    hs_buffer_uint(end, out->directory.size, 8);
    hs_buffer_uint(end, out->size, 8);

    hs_buffer_text(end, HS_ZIP64_LOCATOR_MAGIC);
    hs_buffer_uint(end, 0, 4); /* the disk */
    hs_buffer_uint(end, out->size + out->directory.size, 8);
    hs_buffer_uint(end, 1, 4); /* the number of disks */
}

/* apksigner cannot read zip64, so that is written only where it is needed. */
static void append_directory(copy *out, hs_text comment)
{
    hs_buffer end = {out->arena};
    if (out->count > UINT16_MAX || HS_MAX(out->size, out->directory.size) >= HS_ZIP64_MARK)
        write_zip64_end(&end, out);
    hs_buffer_text(&end, HS_ZIP_END_MAGIC);
    hs_buffer_uint(&end, 0, 4); /* disks */
    hs_buffer_uint(&end, HS_MIN(out->count, UINT16_MAX), 2);
    hs_buffer_uint(&end, HS_MIN(out->count, UINT16_MAX), 2);
    hs_buffer_uint(&end, HS_MIN(out->directory.size, HS_ZIP64_MARK), 4);
    hs_buffer_uint(&end, HS_MIN(out->size, HS_ZIP64_MARK), 4);
    hs_buffer_uint(&end, comment.size, 2);
    hs_buffer_text(&end, comment);
    append(out, hs_buffer_view(&out->directory));
    append(out, hs_buffer_view(&end));
}

bool hs_zip_edit_apply(hs_texts *out, hs_arena *arena, const hs_zip_layout *layout,
                       const hs_zip_edit *edit, hs_error *error)
{
    copy made = {arena, .directory.arena = arena};
    const hs_zip_record *records = layout->records.items;
    uint64_t *offsets = HS_NEW(arena, uint64_t, layout->records.count);
    for (size_t i = 0; i < layout->records.count; i++) {
        const hs_zip_record *record = layout->by_offset[i];
        uint32_t position = (uint32_t)(record - records);
        offsets[position] = made.size;
        if (!hs_bits_has(&edit->removed, position) &&
            !append_entry(&made, record, alignment_of(record), error))
            return false;
    }
    for (uint32_t i = 0; i < layout->records.count; i++)
        if (!hs_bits_has(&edit->removed, i) && !list_entry(&made, &records[i], offsets[i], error))
            return false;
    for (size_t i = 0; i < edit->added.count; i++) {
        hs_zip_record record = record_of(arena, &edit->added.items[i]);
        if (!list_entry(&made, &record, made.size, error) ||
            !append_entry(&made, &record, WORD_BYTES, error))
            return false;
    }
    append_directory(&made, layout->comment);
    *out = made.parts;
    return true;
}
