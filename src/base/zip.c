#include "base/zip.h"

#include <errno.h>
#include <zip.h>

#include "base/compress.h"
#include "base/limits.h"
#include "base/zip_layout.h"

struct hs_zip {
    zip_t *archive;
    zip_source_t *source;
    hs_bytes bytes;
};

bool hs_zip_recognise(hs_bytes bytes)
{
    return hs_text_starts(bytes, HS_TEXT("PK\3\4")) || hs_text_starts(bytes, HS_TEXT("PK\5\6"));
}

/* After a failure of libzip, with errno cleared before. It reports a lack of memory as damage. */
static void check_memory(void)
{
    if (errno == ENOMEM)
        hs_out_of_memory();
}

static void close_archive(void *zip)
{
    zip_discard(zip);
}

static void free_source(void *source)
{
    zip_source_free(source);
}

/* The source outlives the archive, so that what was written to it can be read back. */
static zip_t *open_buffer(zip_source_t **source, hs_arena *arena, hs_bytes bytes, int flags,
                          hs_error *error)
{
    zip_error_t failure;
    zip_error_init(&failure);
    *source = zip_source_buffer_create(bytes.data, bytes.size, 0, &failure);
    if (!*source)
        hs_out_of_memory();
    hs_arena_defer(arena, free_source, *source);
    errno = 0;
    zip_t *zip = zip_open_from_source(*source, flags, &failure);
    if (!zip)
        check_memory();
    if (zip)
        zip_source_keep(*source);
    else if (zip_error_code_zip(&failure) == ZIP_ER_NOZIP)
        hs_error_set(error, HS_BAD_INPUT, "the zip archive is cut off: its directory is missing");
    else
        hs_error_set(error, HS_BAD_INPUT, "damaged zip archive: %s", zip_error_strerror(&failure));
    zip_error_fini(&failure);
    return zip;
}

/* Of two entries with one name libzip gives the first, and other tools the last. */
static bool check_unique(hs_zip *zip, hs_error *error)
{
    for (size_t i = 0, count = hs_zip_count(zip); i < count; i++) {
        hs_text name = hs_text_of(hs_zip_name(zip, i));
        bool matters = hs_text_ends(name, HS_TEXT(".dex")) || hs_text_ends(name, HS_TEXT(".prof"));
        if (matters && zip_name_locate(zip->archive, name.data, 0) != (zip_int64_t)i)
            return hs_fail(error, HS_BAD_INPUT, "the zip archive has two entries named %s",
                           name.data);
    }
    return true;
}

bool hs_zip_open(hs_zip **out, hs_arena *arena, hs_bytes bytes, hs_error *error)
{
    hs_zip *zip = HS_NEW(arena, hs_zip, 1);
    zip->bytes = bytes;
    zip->archive = open_buffer(&zip->source, arena, bytes, ZIP_RDONLY, error);
    *out = zip->archive ? zip : NULL;
    if (*out)
        hs_arena_defer(arena, close_archive, zip->archive);
    return *out && check_unique(zip, error);
}

size_t hs_zip_count(hs_zip *zip)
{
    return (size_t)zip_get_num_entries(zip->archive, 0);
}

const char *hs_zip_name(hs_zip *zip, size_t index)
{
    const char *name = zip_get_name(zip->archive, index, 0);
    if (!name)
        hs_out_of_memory();
    return name;
}

bool hs_zip_find(hs_zip_entry *out, hs_zip *zip, const char *name)
{
    zip_stat_t info;
    if (zip_stat(zip->archive, name, 0, &info) != 0)
        return false;
    *out = (hs_zip_entry){.name = info.name,
                          .index = info.index,
                          .size = info.size,
                          .packed_size = info.comp_size,
                          .crc = info.crc,
                          .method = info.comp_method};
    return true;
}

/* libzip does not say where an entry's bytes are, but a libzip that does not read ahead leaves its
 * source after the first of them. That is believed only if the entry's own header ends there. */
static bool find_in_place(hs_bytes *out, hs_zip *zip, const hs_zip_entry *entry)
{
    zip_int64_t second = zip_source_tell(zip->source);
    size_t start = second > 0 ? (size_t)second - 1 : 0;
    *out = hs_text_slice(zip->bytes, start, start + (size_t)entry->packed_size);
    return out->size == entry->packed_size &&
           hs_zip_ends_with_header(hs_text_slice(zip->bytes, 0, start), hs_text_of(entry->name));
}

static bool take_open(hs_bytes *out, hs_arena *arena, hs_zip *zip, zip_file_t *file,
                      const hs_zip_entry *entry)
{
    char first;
    size_t size = (size_t)entry->packed_size;
    *out = HS_TEXT("");
    if (size == 0)
        return true;
    if (size > zip->bytes.size || zip_fread(file, &first, 1) != 1)
        return false;
    if (find_in_place(out, zip, entry))
        return true;
    char *copy = HS_NEW(arena, char, size);
    copy[0] = first;
    *out = (hs_bytes){copy, size};
    return zip_fread(file, copy + 1, size - 1) == (zip_int64_t)size - 1;
}

bool hs_zip_take(hs_bytes *out, hs_arena *arena, hs_zip *zip, const hs_zip_entry *entry,
                 hs_error *error)
{
    if (HS_MAX(entry->size, entry->packed_size) > HS_MAX_ZIP_ENTRY_BYTES)
        return hs_fail(error, HS_BAD_INPUT, "%s is over the limit of %zu MiB for a zip entry",
                       entry->name, HS_MAX_ZIP_ENTRY_BYTES / HS_MIB);
    if (hs_expands_too_far(entry->packed_size, entry->size))
        return hs_fail(error, HS_BAD_INPUT, "%s inflates to over the limit of %d times its size",
                       entry->name, HS_MAX_EXPANSION);
    errno = 0;
    zip_file_t *file = zip_fopen_index(zip->archive, entry->index, ZIP_FL_COMPRESSED);
    if (!file) {
        check_memory();
        return hs_fail(error, HS_BAD_INPUT, "cannot read %s: %s", entry->name,
                       zip_strerror(zip->archive));
    }
    bool is_whole = take_open(out, arena, zip, file, entry);
    zip_fclose(file);
    return is_whole || hs_fail(error, HS_BAD_INPUT, "%s is cut off", entry->name);
}

bool hs_zip_unpack(hs_bytes *out, hs_arena *arena, hs_bytes packed, const hs_zip_entry *entry,
                   hs_error *error)
{
    *out = packed;
    if (entry->method != ZIP_CM_STORE && entry->method != ZIP_CM_DEFLATE)
        return hs_fail(error, HS_BAD_INPUT,
                       "%s is compressed by zip method %d; Android takes only stored and deflated",
                       entry->name, entry->method);
    if (entry->method == ZIP_CM_DEFLATE &&
        !hs_inflate(out, arena, packed, (size_t)entry->size, HS_RAW_DEFLATE))
        return hs_fail(error, HS_BAD_INPUT, "%s is damaged: it does not inflate", entry->name);
    return hs_crc32(*out) == entry->crc ||
           hs_fail(error, HS_BAD_INPUT, "%s is damaged: its CRC is wrong", entry->name);
}

bool hs_zip_read(hs_bytes *out, hs_arena *arena, hs_zip *zip, const hs_zip_entry *entry,
                 hs_error *error)
{
    hs_bytes packed;
    return hs_zip_take(&packed, arena, zip, entry, error) &&
           hs_zip_unpack(out, arena, packed, entry, error);
}

static bool add_member(zip_t *zip, const hs_zip_member *member)
{
    zip_source_t *content = zip_source_buffer(zip, member->content.data, member->content.size, 0);
    zip_int64_t index = content ? zip_file_add(zip, member->name, content, 0) : -1;
    if (index < 0) {
        zip_source_free(content);
        return false;
    }
    return zip_set_file_compression(zip, (zip_uint64_t)index, ZIP_CM_STORE, 0) == 0 &&
           zip_file_set_dostime(zip, (zip_uint64_t)index, 0, HS_ZIP_FIXED_DATE, 0) == 0;
}

bool hs_zip_write(hs_bytes *out, hs_arena *arena, const hs_zip_member *members, size_t count,
                  hs_error *error)
{
    zip_source_t *source;
    zip_t *zip = open_buffer(&source, arena, (hs_bytes){0}, ZIP_TRUNCATE, error);
    if (!zip)
        return false;
    size_t added = 0;
    while (added < count && add_member(zip, &members[added]))
        added++;
    if (added < count || zip_close(zip) != 0) {
        hs_error_set(error, HS_IO, "cannot make a zip archive: %s", zip_strerror(zip));
        zip_discard(zip);
        return false;
    }
    zip_stat_t info;
    if (zip_source_stat(source, &info) != 0 || zip_source_open(source) != 0)
        return hs_fail(error, HS_IO, "cannot read back a zip archive");
    char *bytes = HS_NEW(arena, char, (size_t)info.size);
    bool whole = zip_source_read(source, bytes, info.size) == (zip_int64_t)info.size;
    zip_source_close(source);
    *out = (hs_bytes){bytes, (size_t)info.size};
    return whole || hs_fail(error, HS_IO, "cannot read back a zip archive");
}
