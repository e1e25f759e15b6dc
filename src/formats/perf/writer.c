#include "formats/perf/writer.h"

enum { ATTR_BYTES = 136, WORD_BYTES = 8 };

static void write_zeroes(hs_buffer *out, size_t count)
{
    memset(hs_buffer_extend(out, count), 0, count);
}

static void write_span(hs_buffer *out, size_t offset, size_t size)
{
    hs_buffer_uint(out, offset, WORD_BYTES);
    hs_buffer_uint(out, size, WORD_BYTES);
}

hs_perf_writer hs_perf_writer_start(hs_arena *arena, const hs_perf_recording *model)
{
    const hs_perf_event *events = model->events.items;
    size_t attr_size = HS_MAX(events[0].attr.size, ATTR_BYTES);
    hs_perf_writer writer = {{arena}, attr_size + HS_PERF_SPAN_BYTES};
    hs_buffer *out = &writer.out;
    write_zeroes(out, HS_PERF_HEADER_BYTES);
    for (size_t i = 0; i < model->events.count; i++)
        hs_buffer_text(out, events[i].ids);
    writer.attrs_start = out->size;
    for (size_t i = 0, ids_at = HS_PERF_HEADER_BYTES; i < model->events.count; i++) {
        hs_buffer_text(out, events[i].attr);
        write_zeroes(out, attr_size - events[i].attr.size);
        write_span(out, ids_at, events[i].ids.size);
        ids_at += events[i].ids.size;
    }
    writer.records_start = out->size;
    return writer;
}

void hs_perf_write_record_header(hs_buffer *out, uint32_t type, size_t body_size)
{
    size_t size = HS_PERF_RECORD_HEADER_BYTES + body_size;
    hs_buffer_uint(out, type, sizeof(uint32_t));
    hs_buffer_uint(out, size >> 16, sizeof(uint16_t));
    hs_buffer_uint(out, size, sizeof(uint16_t));
}

void hs_perf_writer_add(hs_perf_writer *writer, uint32_t type, hs_bytes bytes)
{
    if (bytes.size <= UINT16_MAX || type < HS_PERF_SIMPLEPERF_TYPES) {
        hs_buffer_text(&writer->out, bytes);
        return;
    }
    while (bytes.size) {
        hs_bytes piece = hs_text_slice(bytes, 0, UINT16_MAX - HS_PERF_RECORD_HEADER_BYTES);
        hs_perf_write_record_header(&writer->out, HS_PERF_SPLIT, piece.size);
        hs_buffer_text(&writer->out, piece);
        bytes = hs_text_from(bytes, piece.size);
    }
    hs_perf_write_record_header(&writer->out, HS_PERF_SPLIT_END, 0);
}

hs_bytes hs_perf_writer_finish(hs_perf_writer *writer, const hs_perf_sections *sections)
{
    hs_buffer *out = &writer->out;
    size_t records_end = out->size;
    size_t offsets[HS_PERF_FEATURE_COUNT] = {0}, sizes[HS_PERF_FEATURE_COUNT] = {0};
    uint8_t bitmap[HS_PERF_FEATURE_COUNT / 8] = {0};
    write_zeroes(out, sections->count * HS_PERF_SPAN_BYTES);
    for (size_t i = 0; i < sections->count; i++) {
        size_t id = sections->items[i].feature;
        write_zeroes(out, -out->size % WORD_BYTES);
        offsets[id] = out->size;
        sizes[id] = sections->items[i].body.size;
        bitmap[id / 8] |= (uint8_t)(1U << id % 8);
        hs_buffer_text(out, sections->items[i].body);
    }
    hs_buffer table = {out->arena}, header = {out->arena};
    for (size_t id = 0; id < HS_PERF_FEATURE_COUNT; id++)
        if (offsets[id])
            write_span(&table, offsets[id], sizes[id]);
    hs_buffer_text(&header, HS_PERF_MAGIC);
    hs_buffer_uint(&header, HS_PERF_HEADER_BYTES, WORD_BYTES);
    hs_buffer_uint(&header, writer->attr_entry_size, WORD_BYTES);
    write_span(&header, writer->attrs_start, writer->records_start - writer->attrs_start);
    write_span(&header, writer->records_start, records_end - writer->records_start);
    write_span(&header, 0, 0);
    hs_buffer_text(&header, (hs_bytes){(const char *)bitmap, sizeof bitmap});
    memcpy(out->data, header.data, header.size);
    memcpy(out->data + records_end, hs_buffer_view(&table).data, table.size);
    return hs_buffer_view(out);
}
