#include "formats/art/metadata.h"

#include "base/compress.h"
#include "base/limits.h"
#include "formats/art/layout.h"

#define MAGIC HS_TEXT("prm\0")

bool hs_art_metadata_recognise(hs_bytes bytes)
{
    return hs_text_starts(bytes, MAGIC);
}

static void read_classes(hs_art_metadata_dex *dex, hs_arena *arena, hs_cursor *in, size_t count)
{
    for (uint32_t previous = HS_NONE; count > 0 && !in->failure; count--)
        hs_bits_add(&dex->class_defs, arena, hs_art_read_gap(in, &previous));
}

static void read_version_1(hs_art_metadata *out, hs_arena *arena, hs_cursor *in, size_t count)
{
    uint16_t *class_counts = HS_NEW(arena, uint16_t, count);
    for (uint32_t i = 0; i < count; i++) {
        size_t key_size = hs_cursor_u16(in);
        class_counts[i] = hs_cursor_u16(in);
        HS_PUSH(arena, &out->dexes, (hs_art_metadata_dex){hs_cursor_text(in, key_size), i});
    }
    for (size_t i = 0; i < count; i++)
        read_classes(&out->dexes.items[i], arena, in, class_counts[i]);
}

static void read_version_2(hs_art_metadata *out, hs_arena *arena, hs_cursor *in, size_t count)
{
    for (; count > 0 && !in->failure; count--) {
        hs_art_metadata_dex dex = {.position = hs_cursor_u16(in)};
        dex.key = hs_cursor_text(in, hs_cursor_u16(in));
        dex.type_count = hs_cursor_u32(in);
        read_classes(&dex, arena, in, hs_cursor_u16(in));
        HS_PUSH(arena, &out->dexes, dex);
    }
}

bool hs_art_metadata_read(hs_art_metadata *out, hs_arena *arena, hs_bytes bytes, hs_error *error)
{
    hs_cursor in = hs_cursor_of(bytes);
    hs_cursor_require(&in, hs_text_equal(hs_cursor_text(&in, MAGIC.size), MAGIC), "wrong magic");
    hs_text version = hs_cursor_text(&in, 4);
    *out = (hs_art_metadata){.version = hs_text_equal(version, HS_TEXT("001\0")) ? 1 : 2};
    hs_cursor_require(&in, out->version == 1 || hs_text_equal(version, HS_TEXT("002\0")),
                      "the version is neither 001 nor 002");
    size_t count = hs_cursor_uint(&in, out->version == 1 ? 1 : 2);
    uint32_t size = hs_cursor_u32(&in);
    hs_cursor_require(&in, size <= HS_MAX_ART_PROFILE_BYTES, "it is over the size limit");
    hs_bytes body = hs_cursor_text(&in, hs_cursor_u32(&in));
    hs_cursor_require(&in, hs_cursor_left(&in) == 0, "bytes are left over");
    if (!hs_cursor_check(&in, error, "profile metadata") ||
        !hs_art_inflate(&body, arena, body, size, error))
        return false;

    in = hs_cursor_of(body);
    (out->version == 1 ? read_version_1 : read_version_2)(out, arena, &in, count);
    hs_cursor_require(&in, hs_cursor_left(&in) == 0, "bytes are left over");
    return hs_cursor_check(&in, error, "profile metadata");
}

static void write_version_1(hs_buffer *out, const hs_art_metadata *metadata)
{
    for (size_t i = 0; i < metadata->dexes.count; i++) {
        const hs_art_metadata_dex *dex = &metadata->dexes.items[i];
        hs_buffer_uint(out, dex->key.size, 2);
        hs_buffer_uint(out, hs_bits_count(&dex->class_defs), 2);
        hs_buffer_text(out, dex->key);
    }
    for (size_t i = 0; i < metadata->dexes.count; i++)
        hs_art_write_gaps(out, &metadata->dexes.items[i].class_defs);
}

static void write_version_2(hs_buffer *out, const hs_art_metadata *metadata)
{
    for (size_t i = 0; i < metadata->dexes.count; i++) {
        const hs_art_metadata_dex *dex = &metadata->dexes.items[i];
        hs_buffer_uint(out, dex->position, 2);
        hs_buffer_uint(out, dex->key.size, 2);
        hs_buffer_text(out, dex->key);
        hs_buffer_uint(out, dex->type_count, 4);
        hs_buffer_uint(out, hs_bits_count(&dex->class_defs), 2);
        hs_art_write_gaps(out, &dex->class_defs);
    }
}

hs_bytes hs_art_metadata_write(hs_arena *arena, const hs_art_metadata *metadata)
{
    hs_buffer body = {.arena = arena}, file = {.arena = arena};
    (metadata->version == 1 ? write_version_1 : write_version_2)(&body, metadata);
    hs_bytes packed = hs_deflate(arena, hs_buffer_view(&body));
    hs_buffer_text(&file, MAGIC);
    hs_buffer_format(&file, "%03u%c", metadata->version, '\0');
    hs_buffer_uint(&file, metadata->dexes.count, metadata->version == 1 ? 1 : 2);
    hs_buffer_uint(&file, body.size, 4);
    hs_buffer_uint(&file, packed.size, 4);
    hs_buffer_text(&file, packed);
    return hs_buffer_view(&file);
}
