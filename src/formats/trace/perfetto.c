#include "formats/trace/perfetto.h"

#include "base/compress.h"
#include "base/protobuf.h"
#include "formats/trace/slices.h"

/* The fields that are read, by message. They are those of perfetto_trace.proto. */
enum { TRACE_PACKET = HS_PROTO_BYTES(1) };
enum {
    PACKET_KERNEL_EVENTS = HS_PROTO_BYTES(1),
    PACKET_PROCESS_TREE = HS_PROTO_BYTES(2),
    PACKET_TIME = HS_PROTO_NUMBER(8),
    PACKET_SEQUENCE = HS_PROTO_NUMBER(10),
    PACKET_CONFIG = HS_PROTO_BYTES(33),
    PACKET_STATS = HS_PROTO_BYTES(35),
    PACKET_ZLIB = HS_PROTO_BYTES(50),
    PACKET_ZSTD = HS_PROTO_BYTES(133),
};
enum { EVENTS_EVENT = HS_PROTO_BYTES(2), EVENTS_LOST = HS_PROTO_NUMBER(3) };
enum {
    EVENT_TIME = HS_PROTO_NUMBER(1),
    EVENT_PRINT = HS_PROTO_BYTES(3),
    EVENT_NEW_TASK = HS_PROTO_BYTES(235),
};
enum { PRINT_TEXT = HS_PROTO_BYTES(2) };
enum { TASK_PID = HS_PROTO_NUMBER(1), TASK_CLONE_FLAGS = HS_PROTO_NUMBER(3) };
enum { TREE_PROCESS = HS_PROTO_BYTES(1) };
enum { PROCESS_PID = HS_PROTO_NUMBER(1), PROCESS_ARGUMENT = HS_PROTO_BYTES(3) };
enum { STATS_BUFFER = HS_PROTO_BYTES(1) };
enum { BUFFER_OVERWRITTEN = HS_PROTO_NUMBER(3), BUFFER_DISCARDED = HS_PROTO_NUMBER(18) };

enum { CLONE_OF_THREAD = 0x10000 };

typedef struct reader {
    hs_perfetto *trace;
    const hs_file *file;
    hs_names texts; /* `PID|NAME`, numbered as the trace's slices */
    uint64_t name_bytes, unpacked_bytes;
    hs_buffer unpacked;
    bool is_unpacking;
} reader;

/* The first field with that tag; all zeroes if there is none. Leaves `in` after it. */
static hs_proto_field find_field(hs_cursor *in, uint64_t tag)
{
    for (hs_proto_field field; hs_proto_next(&field, in);)
        if (field.tag == tag)
            return field;
    return (hs_proto_field){0};
}

static uint64_t find_number(hs_cursor message, uint64_t tag)
{
    return find_field(&message, tag).value;
}

static hs_text find_text(hs_cursor *in, uint64_t tag)
{
    hs_proto_field field = find_field(in, tag);
    return hs_proto_inside(in, &field).bytes;
}

static void check_limits(reader *from, hs_cursor *in, size_t new_bytes)
{
    from->name_bytes += new_bytes;
    size_t count = from->trace->slices.count + from->trace->processes.moments.count;
    hs_cursor_require(in,
                      count <= HS_MAX_TRACE_ITEMS && from->name_bytes <= HS_MAX_TRACE_NAME_BYTES,
                      HS_TRACE_TOO_MANY);
}

/* `text` is `PID|NAME`. */
static void take_slice(reader *from, hs_cursor *in, hs_text text, uint64_t time)
{
    hs_perfetto *trace = from->trace;
    hs_text name = text, digits = hs_text_cut(&name, '|');
    hs_slice_kind kind = hs_slice_kind_of(name);
    uint64_t pid;
    trace->has_any_slice = true;
    if (kind == HS_SLICE_OTHER || !hs_text_number(&pid, digits, 10))
        return;
    trace->has_compiled |= kind == HS_SLICE_NAMELESS_METHOD || kind == HS_SLICE_METHOD;
    trace->names_compiled |= kind == HS_SLICE_METHOD;
    if (kind == HS_SLICE_APP_START) {
        hs_processes_note(&trace->processes, (hs_moment){(uint32_t)pid, HS_APP_STARTS, time});
        check_limits(from, in, 0);
    } else if (kind != HS_SLICE_NAMELESS_METHOD) {
        uint32_t number = hs_names_add_copy(&from->texts, text);
        if (number == trace->slices.count) {
            name = hs_text_from(from->texts.texts.items[number], digits.size + 1);
            HS_PUSH(trace->arena, &trace->slices, (hs_slice){(uint32_t)pid, name, HS_NO_SPAN});
            check_limits(from, in, text.size);
        }
        hs_span_widen(&trace->slices.items[number].span, time);
    }
}

static void read_print(reader *from, hs_cursor *in, uint64_t time)
{
    hs_text text = find_text(in, PRINT_TEXT);
    if (!hs_text_skip(&text, HS_TEXT("B|")))
        return;
    text.size -= hs_text_ends(text, HS_TEXT("\n"));
    take_slice(from, in, text, time);
}

static void read_new_task(reader *from, hs_cursor *in, uint64_t time)
{
    if (find_number(*in, TASK_CLONE_FLAGS) & CLONE_OF_THREAD)
        return;
    hs_processes_note(&from->trace->processes,
                      (hs_moment){(uint32_t)find_number(*in, TASK_PID), HS_FORKED, time});
    check_limits(from, in, 0);
}

static void read_event(reader *from, hs_cursor *in)
{
    uint64_t time = 0, tag = 0;
    hs_cursor body = {0};
    for (hs_proto_field field; hs_proto_next(&field, in);) {
        if (field.tag == EVENT_TIME) {
            time = field.value;
        } else if (field.tag == EVENT_PRINT || field.tag == EVENT_NEW_TASK) {
            tag = field.tag;
            body = hs_proto_inside(in, &field);
        }
    }
    if (tag == EVENT_PRINT)
        read_print(from, &body, time);
    else if (tag == EVENT_NEW_TASK)
        read_new_task(from, &body, time);
    hs_cursor_join(in, &body);
    hs_span_widen(&from->trace->span, time);
    from->trace->event_count++;
}

static void read_kernel_events(reader *from, hs_cursor *in)
{
    for (hs_proto_field field; hs_proto_next(&field, in);) {
        from->trace->has_lost_events |= field.tag == EVENTS_LOST && field.value;
        if (field.tag != EVENTS_EVENT)
            continue;
        hs_cursor event = hs_proto_inside(in, &field);
        read_event(from, &event);
        hs_cursor_join(in, &event);
    }
}

static void read_process_tree(reader *from, hs_cursor *in, uint64_t time)
{
    for (hs_proto_field field; (field = find_field(in, TREE_PROCESS)).tag;) {
        hs_cursor process = hs_proto_inside(in, &field);
        uint32_t pid = (uint32_t)find_number(process, PROCESS_PID);
        hs_text name = find_text(&process, PROCESS_ARGUMENT);
        bool is_new =
            hs_processes_note(&from->trace->processes, (hs_moment){pid, HS_NAMED, time, name});
        hs_cursor_join(in, &process);
        check_limits(from, in, is_new ? name.size : 0);
    }
}

static void read_stats(reader *from, hs_cursor *in)
{
    for (hs_proto_field field; (field = find_field(in, STATS_BUFFER)).tag;) {
        hs_cursor buffer = hs_proto_inside(in, &field);
        from->trace->has_lost_events |=
            find_number(buffer, BUFFER_OVERWRITTEN) || find_number(buffer, BUFFER_DISCARDED);
    }
}

static void read_packets(reader *from, hs_cursor *in);

static void read_compressed(reader *from, hs_cursor *in, bool is_zstd)
{
    if (!hs_cursor_require(in, !from->is_unpacking, "compressed packets are compressed again"))
        return;
    bool is_sound = (is_zstd ? hs_unpack_zstd : hs_unpack_zlib)(&from->unpacked, in->bytes,
                                                                HS_MAX_PACKED_BYTES);
    from->unpacked_bytes += from->unpacked.size;
    if (!hs_cursor_require(in, is_sound,
                           "compressed packets are damaged, or larger than the limit") ||
        !hs_cursor_require(in, !hs_expands_too_far(from->file->bytes.size, from->unpacked_bytes),
                           "its compressed packets expand past the limit"))
        return;
    hs_cursor packets = hs_cursor_of(hs_buffer_view(&from->unpacked));
    from->is_unpacking = true;
    read_packets(from, &packets);
    from->is_unpacking = false;
    hs_cursor_require(in, !packets.failure, packets.failure);
}

static void read_packet(reader *from, hs_cursor *in)
{
    hs_perfetto *trace = from->trace;
    hs_cursor tree = {0};
    uint64_t time = trace->span.last;
    for (hs_proto_field field; hs_proto_next(&field, in);) {
        if (field.tag == PACKET_TIME)
            time = field.value;
        if (!hs_proto_holds_bytes(&field))
            continue;
        hs_cursor body = hs_proto_inside(in, &field);
        if (field.tag == PACKET_KERNEL_EVENTS)
            read_kernel_events(from, &body);
        else if (field.tag == PACKET_PROCESS_TREE)
            tree = body;
        else if (field.tag == PACKET_CONFIG)
            trace->leaves_out_runtime = !hs_text_contains(body.bytes, HS_TEXT("dalvik"));
        else if (field.tag == PACKET_STATS)
            read_stats(from, &body);
        else if (field.tag == PACKET_ZLIB || field.tag == PACKET_ZSTD)
            read_compressed(from, &body, field.tag == PACKET_ZSTD);
        hs_cursor_join(in, &body);
    }
    read_process_tree(from, &tree, time);
    hs_cursor_join(in, &tree);
    trace->packet_count++;
}

static bool next_packet(hs_cursor *out, hs_cursor *in)
{
    if (!hs_cursor_left(in) ||
        !hs_cursor_require(in, hs_cursor_u8(in) == TRACE_PACKET, "no packet starts here"))
        return false;
    *out = hs_cursor_part(in, hs_cursor_uleb(in));
    return !in->failure;
}

static void read_packets(reader *from, hs_cursor *in)
{
    size_t evicted = 0;
    for (hs_cursor packet; next_packet(&packet, in);) {
        read_packet(from, &packet);
        if (hs_cursor_has_run_out(&packet))
            packet.failure = "a field runs past the end of its message";
        hs_cursor_join(in, &packet);
        if (!from->is_unpacking)
            hs_trace_evict(&evicted, from->file, in->at);
    }
}

static bool is_binary(hs_bytes bytes)
{
    for (size_t i = 0; i < bytes.size; i++)
        if ((uint8_t)bytes.data[i] < ' ' && (bytes.data[i] < '\t' || bytes.data[i] > '\r'))
            return true;
    return false;
}

/* There is no magic number, and a text that starts with a blank line starts as a packet does. */
bool hs_perfetto_recognise(hs_bytes bytes)
{
    hs_cursor in = hs_cursor_of(bytes), packet = {0};
    while (next_packet(&packet, &in) && packet.bytes.size == 0)
        continue;
    bool has_content = false;
    for (hs_proto_field field; hs_proto_next(&field, &packet);)
        has_content |= hs_proto_holds_bytes(&field) || field.tag == PACKET_TIME ||
                       field.tag == PACKET_SEQUENCE;
    return has_content && !packet.failure && is_binary(hs_text_slice(bytes, 0, 4096)) &&
           (!hs_cursor_left(&in) || hs_cursor_u8(&in) == TRACE_PACKET);
}

bool hs_perfetto_read(hs_perfetto *out, hs_arena *arena, const hs_file *file, hs_error *error)
{
    *out = (hs_perfetto){arena, {arena}, .span = HS_NO_SPAN};
    reader from = {out, file, {arena}, .unpacked.arena = arena};
    hs_cursor in = hs_cursor_of(file->bytes);
    read_packets(&from, &in);
    hs_file_evict(file, 0, file->bytes.size);
    hs_processes_seal(&out->processes);
    out->is_cut = hs_cursor_has_run_out(&in);
    return out->is_cut || hs_cursor_check(&in, error, "Perfetto trace") ||
           hs_fail_in(error, "%s", file->path);
}
