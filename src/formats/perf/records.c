#include "formats/perf/records.h"

#include <zstd.h>

#include "formats/perf/limits.h"

#define EVICTION_BYTES (4 * HS_MIB)
#define EXPANSION_STEP_BYTES ((size_t)128 * 1024)

enum { CPU_MODE_MASK = 7, KERNEL_MODE = 1, GUEST_KERNEL_MODE = 4 };

static bool fail(hs_perf_records *records, const char *cause)
{
    records->failure = records->failure ? records->failure : cause;
    return false;
}

/* Takes the record that `bytes` starts with. False, with no failure, if it is not all there. */
static inline bool frame_record(hs_perf_record *out, hs_perf_records *records, hs_bytes bytes)
{
    hs_cursor in = hs_cursor_of(bytes);
    uint32_t type = hs_cursor_u32(&in);
    size_t misc = hs_cursor_u16(&in);
    size_t size = hs_cursor_u16(&in) | (type >= HS_PERF_SIMPLEPERF_TYPES ? misc << 16 : 0);
    if (in.failure)
        return false;
    if (size < HS_PERF_RECORD_HEADER_BYTES)
        return fail(records, "it is smaller than its own header");
    if (size > HS_PERF_MAX_RECORD_BYTES)
        return fail(records, "it is over the limit of a record's size");
    size_t mode = misc & CPU_MODE_MASK;
    *out = (hs_perf_record){type, mode == KERNEL_MODE || mode == GUEST_KERNEL_MODE,
                            hs_text_slice(bytes, 0, size),
                            hs_cursor_part(&in, size - HS_PERF_RECORD_HEADER_BYTES)};
    return !in.failure;
}

static bool next_stored(hs_perf_record *out, hs_perf_records *records)
{
    hs_cursor *in = &records->in;
    if (hs_cursor_left(in) == 0)
        return false;
    records->offset = in->origin + in->at;
    if (records->offset - records->evicted >= EVICTION_BYTES) {
        hs_file_evict(records->file, records->evicted, (size_t)records->offset);
        records->evicted = (size_t)records->offset;
    }
    hs_bytes rest = hs_text_from(in->bytes, in->at);
    if (!frame_record(out, records, rest))
        return fail(records, "it runs past the end of the records");
    hs_cursor_text(in, out->bytes.size);
    /* A hardware trace follows its record, outside the record's size. */
    if (out->type == HS_PERF_AUX_DATA)
        out->bytes.size += hs_cursor_text(in, hs_cursor_u64(&out->body)).size;
    return !in->failure || fail(records, "its trace runs past the end of the records");
}

static void free_zstd(void *zstd)
{
    ZSTD_freeDCtx(zstd);
}

static void start_piece(hs_perf_records *records, hs_cursor *body)
{
    if (!records->zstd) {
        records->zstd = ZSTD_createDCtx();
        if (!records->zstd)
            hs_out_of_memory();
        hs_arena_defer(records->expanded.arena, free_zstd, records->zstd);
    }
    records->packed = hs_cursor_text(body, hs_cursor_left(body));
    records->is_zstd_drained = false;
}

static hs_bytes unread_expanded(const hs_perf_records *records)
{
    return hs_text_from(hs_buffer_view(&records->expanded), records->expanded_at);
}

/* A compressed piece can end in the middle of a zstd frame, and in the middle of a record. */
static void expand_step(hs_perf_records *records)
{
    hs_buffer *buffer = &records->expanded;
    hs_bytes unread = unread_expanded(records);
    if (records->expanded_at)
        memmove(buffer->data, unread.data, unread.size);
    records->expanded_at = 0;
    buffer->size = unread.size;

    ZSTD_inBuffer in = {records->packed.data, records->packed.size};
    ZSTD_outBuffer out = {hs_buffer_extend(buffer, EXPANSION_STEP_BYTES), EXPANSION_STEP_BYTES};
    if (ZSTD_isError(ZSTD_decompressStream(records->zstd, &out, &in)))
        fail(records, "its zstd data is damaged");
    buffer->size = unread.size + out.pos;
    records->packed = hs_text_from(records->packed, in.pos);
    records->is_zstd_drained = records->packed.size == 0 && out.pos < out.size;
    records->expanded_total += out.pos;
    if (records->expanded_total / HS_PERF_MAX_EXPANSION > records->file->bytes.size)
        fail(records, "its zstd data expands past the limit");
}

static bool next_expanded(hs_perf_record *out, hs_perf_records *records)
{
    while (!records->failure) {
        if (records->zstd && frame_record(out, records, unread_expanded(records))) {
            records->expanded_at += out->bytes.size;
            return out->type != HS_PERF_COMPRESSED || fail(records, "it is compressed twice");
        }
        if (!records->is_zstd_drained)
            expand_step(records);
        else if (!next_stored(out, records))
            return unread_expanded(records).size && fail(records, "its zstd data is cut off");
        else if (out->type == HS_PERF_COMPRESSED)
            start_piece(records, &out->body);
        else
            return !records->failure;
    }
    return false;
}

/* `out` holds the first piece on entry, and the whole record on return. */
static bool join_pieces(hs_perf_record *out, hs_perf_records *records)
{
    hs_buffer *joined = &records->joined;
    joined->size = 0;
    while (out->type == HS_PERF_SPLIT) {
        if (joined->size + out->body.bytes.size > HS_PERF_MAX_RECORD_BYTES)
            return fail(records, "it is over the limit of a record's size");
        hs_buffer_text(joined, out->body.bytes);
        if (!next_expanded(out, records))
            return fail(records, "a split record has no end");
    }
    if (out->type != HS_PERF_SPLIT_END)
        return fail(records, "a split record has no end");
    return (frame_record(out, records, hs_buffer_view(joined)) &&
            out->bytes.size == joined->size) ||
           fail(records, "the pieces of a split record do not add up to its size");
}

hs_perf_records hs_perf_records_of(hs_arena *arena, const hs_perf_recording *recording)
{
    return (hs_perf_records){recording->file, recording->records, .is_zstd_drained = true,
                             .expanded.arena = arena, .joined.arena = arena};
}

bool hs_perf_records_next(hs_perf_record *out, hs_perf_records *records)
{
    if (out->body.failure)
        return fail(records, out->body.failure);
    return next_expanded(out, records) && (out->type != HS_PERF_SPLIT || join_pieces(out, records));
}

bool hs_perf_records_check(const hs_perf_records *records, hs_error *error)
{
    return !records->failure || hs_fail(error, HS_BAD_INPUT, "bad record at offset %llu: %s",
                                        (unsigned long long)records->offset, records->failure);
}
