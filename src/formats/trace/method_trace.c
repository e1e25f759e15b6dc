#include "formats/trace/method_trace.h"

#include "base/cursor.h"
#include "formats/dex/descriptor.h"

#define MAGIC HS_TEXT("SLOW")
#define MAGIC_NUMBER 0x574f4c53
#define TEXT_START HS_TEXT("*version")
#define TEXT_END HS_TEXT("\n*end\n")
#define NANOSECONDS_IN_SECOND 1e9

enum { HEADER_BYTES = 32, STREAMING = 0xf0, FIRST_PACKET_VERSION = 4, LAST_VERSION = 5 };
enum { ENTER = 0, ACTION_BITS = 3 };

typedef struct method {
    hs_text line; /* its class, name and signature, with tabs between; empty until it is listed */
    uint64_t enters;
    hs_span span; /* HS_NO_SPAN unless it ran */
} method;

bool hs_method_trace_recognise(hs_bytes bytes)
{
    /* A rule can start with these letters too, but has no NUL. */
    if (hs_text_skip(&bytes, MAGIC))
        return bytes.size >= 2 && bytes.data[1] == '\0';
    return hs_text_skip(&bytes, TEXT_START) &&
           (hs_text_starts(bytes, HS_TEXT("\n")) || hs_text_starts(bytes, HS_TEXT("\r\n")));
}

static method *add_method(hs_method_trace *trace, hs_cursor *in, uint64_t id)
{
    hs_cursor_require(in, trace->methods.all.count < HS_MAX_TRACE_ITEMS, HS_TRACE_TOO_MANY);
    method *added = hs_map_add(&trace->methods, trace->arena, id, sizeof *added);
    added->span = HS_NO_SPAN;
    return added;
}

/* A line may come after its records. Once a class is unloaded, its ids may get other lines. */
static void name_method(hs_method_trace *trace, hs_cursor *in, uint64_t id, hs_text line)
{
    method *known = hs_map_find(&trace->methods, id);
    if (!known || (known->line.size && !hs_text_equal(known->line, line)))
        known = add_method(trace, in, id);
    known->line = line;
}

static void take_numbered_line(hs_method_trace *trace, hs_cursor *in, hs_text line)
{
    uint64_t id = 0;
    hs_text number = hs_text_cut(&line, '\t');
    hs_text_skip(&number, HS_TEXT("0x"));
    if (hs_cursor_require(in, hs_text_number(&id, number, 16), "a method's line has no id"))
        name_method(trace, in, id, line);
}

/* `value` is an id with the action in its low bits. */
static inline void take_record(hs_method_trace *trace, hs_cursor *in, uint64_t value, uint64_t time)
{
    uint64_t action = value & ACTION_BITS, id = value - action;
    if (!hs_cursor_require(in, action != ACTION_BITS, "a record is neither an enter nor a leave"))
        return;
    method *called = hs_map_find(&trace->methods, id);
    called = called ? called : add_method(trace, in, id);
    called->enters += action == ENTER;
    hs_span_widen(&called->span, time);
    hs_span_widen(&trace->span, time);
    trace->record_count++;
}

/* The settings, the threads and the methods. */
static void take_text(hs_method_trace *trace, hs_cursor *in, hs_text text)
{
    hs_text rest = hs_text_from(text, hs_text_search(text, HS_TEXT("\n*methods\n")));
    hs_text_skip(&rest, HS_TEXT("\n*methods\n"));
    trace->settings = hs_text_slice(text, 0, hs_text_search(text, HS_TEXT("\n*")));
    while (rest.size && rest.data[0] != '*' && !in->failure)
        take_numbered_line(trace, in, hs_text_cut(&rest, '\n'));
}

/* Versions 1 to 3 have records of a fixed size. */

static void read_streamed_name(hs_method_trace *trace, hs_cursor *in)
{
    enum { METHOD = 1, THREAD = 2, SUMMARY = 3 };
    switch (hs_cursor_u8(in)) {
    case METHOD:
        take_numbered_line(trace, in, hs_cursor_text(in, hs_cursor_u16(in)));
        break;
    case THREAD:
        hs_cursor_u16(in);
        hs_cursor_text(in, hs_cursor_u16(in));
        break;
    case SUMMARY:
        take_text(trace, in, hs_cursor_text(in, hs_cursor_u32(in)));
        hs_cursor_require(in, !hs_cursor_left(in), "there is more after its summary");
        break;
    default:
        hs_cursor_fail(in, "an item is of no known kind");
    }
}

static void read_records(hs_method_trace *trace, hs_cursor *in, size_t header_at)
{
    enum { ONE_CLOCK_BYTES = 10, TWO_CLOCK_BYTES = 14 };
    size_t offset = hs_cursor_u16(in);
    hs_cursor_u64(in); /* when it started */
    size_t size = trace->version == 3 ? hs_cursor_u16(in) : ONE_CLOCK_BYTES;
    hs_cursor_require(in, size >= ONE_CLOCK_BYTES && header_at + offset >= in->at,
                      "a size in its header is too small");
    hs_cursor_seek(in, header_at + offset);
    bool has_two_clocks = size >= TWO_CLOCK_BYTES;
    size_t padding = size - (has_two_clocks ? TWO_CLOCK_BYTES : ONE_CLOCK_BYTES);
    while (hs_cursor_left(in)) {
        hs_trace_evict(&trace->evicted, trace->file, in->at);
        uint16_t thread = trace->version == 1 ? hs_cursor_u8(in) : hs_cursor_u16(in);
        if (thread == 0 && trace->is_streaming) {
            read_streamed_name(trace, in);
            continue;
        }
        uint32_t value = hs_cursor_u32(in);
        uint64_t microseconds = hs_cursor_u32(in);
        if (has_two_clocks)
            microseconds = hs_cursor_u32(in);
        hs_cursor_text(in, padding);
        take_record(trace, in, value, microseconds * 1000);
    }
}

/* Versions 4 and 5 have packets, whose records hold differences. They are read to the end of their
 * bytes, because ART's count of them runs on where it splits a packet. */

typedef struct record {
    uint64_t value, time;
} record;

/* The sums of a packet's differences so far. */
typedef struct sums {
    uint64_t method, time;
} sums;

static record read_record_by_method(hs_cursor *in, sums *sum, bool has_two_clocks)
{
    sum->method += (uint64_t)hs_cursor_sleb(in);
    sum->time += hs_cursor_uleb(in);
    if (has_two_clocks)
        hs_cursor_uleb(in);
    return (record){sum->method, sum->time};
}

/* Here the action is with the time, and a leave has no method. */
static record read_record_by_time(hs_cursor *in, sums *sum, bool has_two_clocks, double tick)
{
    sum->time += (uint64_t)hs_cursor_sleb(in);
    if (has_two_clocks)
        hs_cursor_uleb(in);
    uint64_t action = sum->time & ACTION_BITS;
    if (action == ENTER)
        sum->method += (uint64_t)hs_cursor_sleb(in);
    double time = (double)(int64_t)(sum->time >> 2) * tick;
    return (record){sum->method | action, (uint64_t)(int64_t)HS_MIN(time, 0x1p62)};
}

/* Records are decoded in batches, so that the processor can look up several methods at once. */
static void read_record_packet(hs_method_trace *trace, hs_cursor *in, double tick)
{
    hs_cursor_u32(in);     /* the thread */
    hs_cursor_uint(in, 3); /* the count */
    hs_cursor records = hs_cursor_part(in, hs_cursor_u32(in));
    bool has_two_clocks = trace->version == 5;
    for (sums sum = {0}; hs_cursor_left(&records);) {
        record batch[256];
        size_t count = 0;
        while (count < HS_COUNT(batch) && hs_cursor_left(&records)) {
            batch[count] = tick > 0 ? read_record_by_time(&records, &sum, has_two_clocks, tick)
                                    : read_record_by_method(&records, &sum, has_two_clocks);
            bool has_method = tick == 0 || (batch[count].value & ACTION_BITS) == ENTER;
            count += has_method;
            trace->record_count += !has_method;
        }
        for (size_t i = 0; i < count; i++)
            take_record(trace, &records, batch[i].value, batch[i].time);
    }
    if (hs_cursor_has_run_out(&records))
        records.failure = "a record runs past the end of its packet";
    hs_cursor_join(in, &records);
}

static void read_packets(hs_method_trace *trace, hs_cursor *in)
{
    enum { THREAD, METHOD, RECORDS, SUMMARY };
    hs_cursor_text(in, 16); /* when it started, in nanoseconds and in ticks */
    uint64_t ticks_a_second = hs_cursor_u64(in);
    /* Only the layout with the action in the time has these ticks. */
    double tick = ticks_a_second ? NANOSECONDS_IN_SECOND / (double)ticks_a_second : 0;
    hs_cursor_seek(in, HEADER_BYTES);
    while (hs_cursor_left(in)) {
        hs_trace_evict(&trace->evicted, trace->file, in->at);
        uint8_t kind = hs_cursor_u8(in);
        if (kind == THREAD || kind == METHOD) {
            uint64_t id = kind == METHOD ? hs_cursor_u64(in) : hs_cursor_u32(in);
            hs_text line = hs_cursor_text(in, hs_cursor_u16(in));
            if (kind == METHOD && !in->failure)
                name_method(trace, in, id, line);
        } else if (kind == RECORDS) {
            read_record_packet(trace, in, tick);
        } else if (hs_cursor_require(in, kind == SUMMARY, "a packet is of no known kind")) {
            trace->settings = hs_cursor_text(in, hs_cursor_u16(in));
            hs_cursor_require(in, !hs_cursor_left(in), "there is more after its summary");
        }
    }
}

static bool read_leading_text(hs_method_trace *trace, hs_cursor *in, hs_error *error)
{
    const char *path = trace->file->path;
    if (in->bytes.data[TEXT_START.size] == '\r')
        return hs_fail(error, HS_BAD_INPUT, "%s is a method trace whose line ends were changed",
                       path) ||
               hs_hint(error, "it is binary: fetch it with `adb pull`, and not as text");
    size_t size = hs_text_search(in->bytes, TEXT_END) + TEXT_END.size;
    if (size > in->bytes.size)
        return hs_fail(error, HS_BAD_INPUT, "%s is a method trace that is cut off before its calls",
                       path) ||
               hs_hint(error, "fetch it again, once the app has finished writing it");
    take_text(trace, in, hs_cursor_text(in, size));
    return true;
}

static bool lacks_records(const hs_method_trace *trace)
{
    uint64_t expected;
    return trace->version < FIRST_PACKET_VERSION &&
           hs_text_number(&expected, hs_method_trace_setting(trace, "num-method-calls"), 10) &&
           trace->record_count < expected;
}

bool hs_method_trace_read(hs_method_trace *out, hs_arena *arena, const hs_file *file,
                          hs_error *error)
{
    *out = (hs_method_trace){arena, file, .span = HS_NO_SPAN};
    hs_cursor in = hs_cursor_of(file->bytes);
    if (hs_text_starts(file->bytes, TEXT_START) && !read_leading_text(out, &in, error))
        return false;
    size_t header_at = in.at;
    hs_cursor_require(&in, hs_cursor_u32(&in) == MAGIC_NUMBER, "no header follows its text");
    unsigned version = hs_cursor_u16(&in);
    out->is_streaming = (version & STREAMING) == STREAMING;
    out->version = out->is_streaming ? version - STREAMING : version;
    if (!in.failure && (out->version == 0 || out->version > LAST_VERSION))
        return hs_fail(error, HS_BAD_INPUT,
                       "%s is a method trace of version %u, and only 1 to %d are known", file->path,
                       out->version, LAST_VERSION);
    if (out->version < FIRST_PACKET_VERSION)
        read_records(out, &in, header_at);
    else if (hs_cursor_require(&in, header_at == 0, "this version does not start with text"))
        read_packets(out, &in);
    hs_file_evict(file, out->evicted, file->bytes.size);

    bool has_run_out = hs_cursor_has_run_out(&in) && out->record_count;
    out->is_cut = has_run_out || !out->settings.size || lacks_records(out);
    return has_run_out || hs_cursor_check(&in, error, "method trace") ||
           hs_fail_in(error, "%s", file->path);
}

hs_text hs_method_trace_setting(const hs_method_trace *trace, const char *key)
{
    for (hs_text rest = trace->settings; rest.size;) {
        hs_text line = hs_text_cut(&rest, '\n');
        if (hs_text_is(hs_text_cut(&line, '='), key))
            return line;
    }
    return HS_TEXT("");
}

bool hs_method_trace_has_wall_clock(const hs_method_trace *trace)
{
    hs_text clock = hs_method_trace_setting(trace, "clock");
    return clock.size ? !hs_text_is(clock, "thread-cpu")
                      : trace->version == 3 || trace->version == 5;
}

/* ART writes a class with dots, and Dalvik with slashes. Empty if the line is no method's. */
static hs_text spell(hs_buffer *scratch, hs_text line)
{
    hs_method_name parts;
    line = hs_text_cut(&line, '\n');
    scratch->size = 0;
    hs_descriptor_from_java(scratch, hs_text_cut(&line, '\t'));
    hs_buffer_string(scratch, "->");
    hs_buffer_text(scratch, hs_text_cut(&line, '\t'));
    hs_buffer_text(scratch, hs_text_cut(&line, '\t'));
    hs_text name = hs_buffer_view(scratch);
    return hs_method_name_split(&parts, name) && hs_method_name_is_valid(&parts)
               ? hs_name_to_utf8(scratch->arena, name)
               : HS_TEXT("");
}

hs_traced_list hs_method_trace_list(size_t *unnamed, const hs_method_trace *trace, uint64_t window)
{
    hs_traced_list list = {0};
    hs_buffer scratch = {trace->arena};
    bool has_phases = hs_method_trace_has_wall_clock(trace);
    *unnamed = 0;
    for (size_t i = 0; i < trace->methods.all.count; i++) {
        const method *one = trace->methods.all.items[i].item;
        if (one->span.first > one->span.last)
            continue;
        hs_text name = spell(&scratch, one->line);
        uint8_t phases = has_phases ? hs_span_phases(one->span, trace->span.first, window) : 0;
        *unnamed += name.size == 0;
        /* One that is only left was called before the trace began. */
        if (name.size)
            HS_PUSH(trace->arena, &list,
                    (hs_traced){hs_text_copy(trace->arena, name), .phases = phases,
                                .calls = HS_MAX(one->enters, 1)});
    }
    return list;
}
