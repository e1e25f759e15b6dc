#include "formats/mono/log/log.h"

#include "base/lines.h"

#define LOG_MAGIC HS_TEXT("\x01ZPM")
#define BUFFER_MAGIC HS_TEXT("\x01LPM")

enum { BUFFER_HEAD_BYTES = 48 };
#define EVICT_BYTES (4 * HS_MIB)

bool hs_log_recognise(hs_bytes bytes)
{
    if (!hs_gzip_recognise(bytes))
        return hs_text_starts(bytes, LOG_MAGIC);
    char magic[4];
    hs_arena *arena = hs_arena_new();
    size_t size = hs_gzip_read(magic, sizeof magic, hs_gzip_open(arena, bytes));
    hs_arena_free(arena);
    return hs_text_equal((hs_bytes){magic, size}, LOG_MAGIC);
}

/* A cursor over the next `size` bytes, or all that are left. It lasts until the next call. */
static hs_cursor take(hs_log *log, size_t size)
{
    hs_cursor in = {.origin = log->offset};
    size_t passed = log->gzip ? log->gzip->at : (size_t)log->offset;
    if (passed - log->evicted >= EVICT_BYTES) {
        hs_file_evict(log->file, log->evicted, passed);
        log->evicted = passed;
    }
    if (log->gzip) {
        log->inflated.size = 0;
        log->inflated.size = hs_gzip_read(hs_buffer_extend(&log->inflated, size), size, log->gzip);
        in.bytes = hs_buffer_view(&log->inflated);
    } else {
        in.bytes = hs_text_slice(log->file->bytes, passed, passed + size);
    }
    log->offset += in.bytes.size;
    return in;
}

static bool check_gzip(const hs_log *log, hs_error *error)
{
    return !log->gzip || !log->gzip->failure ||
           hs_fail(error, HS_BAD_INPUT, "%s: bad gzip data before offset %zu: %s", log->file->path,
                   log->gzip->at, log->gzip->failure);
}

static bool check(const hs_log *log, const hs_cursor *in, hs_error *error, const char *what)
{
    return check_gzip(log, error) &&
           (hs_cursor_check(in, error, what) || hs_fail_in(error, "%s", log->file->path));
}

static bool read_header_text(hs_text *out, hs_log *log, hs_error *error)
{
    hs_cursor in = take(log, 4);
    uint32_t size = hs_cursor_u32(&in);
    if (hs_cursor_require(&in, size <= HS_LOG_MOST_BUFFER_BYTES, "a text is over 16 MiB")) {
        in = take(log, size);
        hs_text text = hs_cursor_text(&in, size);
        *out = hs_text_copy(log->inflated.arena, hs_text_cut(&text, '\0'));
    }
    return check(log, &in, error, "header");
}

static bool read_versions(hs_log *log, hs_error *error)
{
    hs_log_header *header = &log->header;
    hs_cursor in = take(log, 8);
    if (!check_gzip(log, error) || !hs_file_refuse_pointer(log->file, error))
        return false;
    if (!hs_text_starts(LOG_MAGIC, hs_text_slice(in.bytes, 0, LOG_MAGIC.size))) {
        hs_error_set(error, HS_BAD_INPUT, "%s is not a Mono profiler log", log->file->path);
        return hs_hint(error, "`hotset show` tells what a file is");
    }
    hs_cursor_text(&in, LOG_MAGIC.size);
    header->major = hs_cursor_u8(&in);
    header->minor = hs_cursor_u8(&in);
    header->version = hs_cursor_u8(&in);
    header->pointer_size = hs_cursor_u8(&in);
    hs_cursor_require(&in, header->pointer_size == 4 || header->pointer_size == 8,
                      "the size of a pointer is neither 4 nor 8");
    if (!check(log, &in, error, "header"))
        return false;
    return (header->version >= HS_LOG_OLDEST_VERSION && header->version <= HS_LOG_NEWEST_VERSION) ||
           hs_fail(error, HS_BAD_INPUT, "%s has data version %u, and hotset reads %d to %d",
                   log->file->path, header->version, HS_LOG_OLDEST_VERSION, HS_LOG_NEWEST_VERSION);
}

static bool read_header(hs_log *log, hs_error *error)
{
    hs_log_header *header = &log->header;
    size_t origin_size = header->major >= 3 ? 8 : 0;
    size_t system_id_size = header->major == 0 ? 2 : 0;
    hs_cursor in = take(log, 22 + origin_size + system_id_size);
    header->started = hs_cursor_u64(&in);
    header->origin = origin_size ? hs_cursor_u64(&in) : 0;
    hs_cursor_u32(&in); /* the timer's overhead */
    hs_cursor_require(&in, hs_cursor_u32(&in) == 0, "it has flags that no Mono sets");
    header->pid = hs_cursor_u32(&in);
    hs_cursor_u16(&in); /* the port for commands */
    hs_cursor_text(&in, system_id_size);
    return check(log, &in, error, "header") &&
           (header->major == 0 || (read_header_text(&header->arguments, log, error) &&
                                   read_header_text(&header->architecture, log, error) &&
                                   read_header_text(&header->system, log, error)));
}

bool hs_log_open(hs_log *out, hs_arena *arena, const hs_file *file, hs_error *error)
{
    *out = (hs_log){.file = file, .inflated.arena = arena};
    if (hs_gzip_recognise(file->bytes))
        out->gzip = hs_gzip_open(arena, file->bytes);
    return read_versions(out, error) && read_header(out, error);
}

/* Mono appends buffers and writes no trailer. So the log of a program that is still running can
 * stop after any buffer, or in the middle of one. */
static bool reach_end(hs_log *log, uint64_t buffer_offset, hs_error *error)
{
    log->is_at_end = true;
    log->unread_bytes = log->offset - buffer_offset;
    log->ends_early = log->unread_bytes || (log->gzip && !log->gzip->is_whole);
    hs_file_evict(log->file, log->evicted, log->file->bytes.size);
    if (!check_gzip(log, error))
        return false;
    if (log->buffer_count)
        return true;
    hs_error_set(error, HS_BAD_INPUT, "%s is cut off before its first whole buffer of events",
                 log->file->path);
    return hs_hint(error, "let the program end, then copy the log again");
}

bool hs_log_read_buffer(hs_log_buffer *out, hs_log *log, hs_error *error)
{
    hs_cursor head = take(log, BUFFER_HEAD_BYTES);
    bool is_buffer = hs_text_starts(BUFFER_MAGIC, hs_text_slice(head.bytes, 0, BUFFER_MAGIC.size));
    if (is_buffer && head.bytes.size < BUFFER_HEAD_BYTES)
        return reach_end(log, head.origin, error);
    hs_cursor_require(&head, is_buffer, "its magic word is missing");
    hs_cursor_u32(&head);
    uint32_t size = hs_cursor_u32(&head);
    hs_cursor_require(&head, size <= HS_LOG_MOST_BUFFER_BYTES, "it is over the limit of 16 MiB");
    out->time = hs_cursor_u64(&head);
    out->pointer_base = hs_cursor_u64(&head);
    out->object_base = hs_cursor_u64(&head);
    out->thread = hs_cursor_u64(&head);
    out->method = hs_cursor_u64(&head);
    out->pointer_mask = log->header.pointer_size == 4 ? UINT32_MAX : UINT64_MAX;
    if (!check(log, &head, error, "buffer"))
        return false;

    out->in = take(log, size);
    if (out->in.bytes.size == size) {
        log->buffer_count++;
        return true;
    }
    hs_cursor_require(&head, !hs_text_contains(out->in.bytes, BUFFER_MAGIC),
                      "it is cut off, and other buffers follow");
    return check(log, &head, error, "buffer") && reach_end(log, head.origin, error);
}
