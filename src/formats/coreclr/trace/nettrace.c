#include "formats/coreclr/trace/nettrace.h"

#include "base/limits.h"
#include "base/utf16.h"

#define MAGIC "Nettrace"
#define SERIALIZER "\x14\0\0\0!FastSerialization.1"

enum { OLDEST_VERSION = 4, NEWEST_VERSION = 5 };
enum { END_OF_FILE = 1, END_OF_OBJECT = 6, LONGEST_OBJECT_NAME = 100 };
enum { PACKED_ROWS = 1, EVICT_BYTES = 4 << 20 };

/* The fields that a packed row has. */
enum {
    HAS_TYPE = 1,
    HAS_SEQUENCE = 2,
    HAS_THREAD = 4,
    HAS_STACK = 8,
    HAS_ACTIVITY = 16,
    HAS_RELATED_ACTIVITY = 32,
    HAS_SIZE = 128,
};

bool hs_nettrace_recognise(hs_bytes bytes)
{
    return hs_text_starts(bytes, HS_TEXT(MAGIC)) || hs_text_starts(bytes, HS_TEXT(SERIALIZER));
}

hs_bytes hs_nettrace_take_string(hs_cursor *payload)
{
    hs_bytes rest = hs_text_from(payload->bytes, payload->at);
    size_t size = 0;
    while (size + 1 < rest.size && (rest.data[size] | rest.data[size + 1]))
        size += 2;
    hs_bytes units = hs_cursor_text(payload, size);
    hs_cursor_u16(payload);
    return units;
}

/* The start of an object. */
typedef struct object {
    hs_text name;
    uint32_t version, oldest_reader;
} object;

/* Where the file ends, a tag is not wrong but missing. */
static void expect(hs_cursor *in, hs_text tag)
{
    hs_cursor_require(in, hs_text_equal(hs_cursor_text(in, tag.size), tag), "a tag is wrong");
}

static object take_object(hs_cursor *in)
{
    object head;
    expect(in, HS_TEXT("\5\5\1"));
    head.version = hs_cursor_u32(in);
    head.oldest_reader = hs_cursor_u32(in);
    uint32_t size = hs_cursor_u32(in);
    hs_cursor_require(in, size <= LONGEST_OBJECT_NAME, "a block's name is too long");
    head.name = hs_cursor_text(in, size);
    expect(in, HS_TEXT("\6"));
    return head;
}

static bool refuse_version(hs_error *error, uint32_t version)
{
    hs_error_set(error, HS_BAD_INPUT, "a .nettrace of version %u, and hotset reads 4 and 5",
                 version);
    return hs_hint(error, "record with DOTNET_EnableEventPipe=1 or `dotnet-trace collect`, which "
                          "write version 4 from .NET Core 3.0 to .NET 10");
}

bool hs_nettrace_open(hs_nettrace *out, hs_arena *arena, const hs_file *file, hs_error *error)
{
    *out = (hs_nettrace){.arena = arena, file, hs_cursor_of(file->bytes)};
    hs_cursor *in = &out->in;
    if (!hs_text_is(hs_cursor_text(in, strlen(MAGIC)), MAGIC))
        return hs_fail(error, HS_BAD_INPUT,
                       "a .netperf of .NET Core 2, which hotset does not read") ||
               hs_hint(error, "record a .nettrace, on .NET Core 3.0 or later");
    hs_cursor later = *in; /* from version 6 on, the number follows a zero */
    if (hs_cursor_u32(&later) == 0 && hs_cursor_left(&later) >= 4)
        return refuse_version(error, hs_cursor_u32(&later));
    expect(in, HS_TEXT(SERIALIZER));
    object head = take_object(in);
    if (!in->failure && (head.version < OLDEST_VERSION || head.oldest_reader > NEWEST_VERSION))
        return refuse_version(error, head.version);
    hs_cursor_require(in, hs_text_is(head.name, "Trace"), "it does not start with its header");
    out->version = head.version;
    hs_cursor_text(in, 32); /* the time of its start */
    out->pointer_size = hs_cursor_u32(in);
    out->process_id = hs_cursor_u32(in);
    hs_cursor_u64(in); /* processors, sample rate */
    expect(in, HS_TEXT("\6"));
    return hs_cursor_check(in, error, ".nettrace");
}

static inline void take_packed_row(hs_nettrace_row *row, hs_cursor *in)
{
    uint8_t fields = hs_cursor_u8(in);
    if (fields & HAS_TYPE)
        row->type = (uint32_t)hs_cursor_uleb(in);
    if (fields & HAS_SEQUENCE) {
        row->sequence += (uint32_t)hs_cursor_uleb(in);
        row->thread = hs_cursor_uleb(in);
        hs_cursor_uleb(in); /* processor */
    }
    row->sequence++;
    if (fields & HAS_THREAD)
        hs_cursor_uleb(in);
    if (fields & HAS_STACK)
        hs_cursor_uleb(in);
    hs_cursor_uleb(in); /* time */
    hs_cursor_text(in,
                   (fields & HAS_ACTIVITY ? 16U : 0) + (fields & HAS_RELATED_ACTIVITY ? 16U : 0));
    if (fields & HAS_SIZE)
        row->payload_size = (uint32_t)hs_cursor_uleb(in);
}

static void take_plain_row(hs_nettrace_row *row, hs_cursor *in)
{
    hs_cursor_u32(in); /* size */
    row->type = hs_cursor_u32(in) & INT32_MAX;
    row->sequence = hs_cursor_u32(in);
    hs_cursor_u64(in); /* the thread that it is about */
    row->thread = hs_cursor_u64(in);
    hs_cursor_text(in, 48); /* processor, stack, time, activities */
    row->payload_size = hs_cursor_u32(in);
}

/* Gives the position of the row's payload. Most rows are passed over, so it makes no cursor. */
static inline size_t take_row(hs_nettrace *trace)
{
    hs_cursor *in = &trace->rows;
    if (trace->are_rows_packed)
        take_packed_row(&trace->row, in);
    else
        take_plain_row(&trace->row, in);
    size_t start = in->at;
    hs_cursor_text(in, trace->row.payload_size);
    if (!trace->are_rows_packed)
        hs_cursor_text(in, HS_MIN(-in->at % 4, hs_cursor_left(in)));
    return start;
}

static hs_cursor payload_at(const hs_nettrace *trace, size_t start)
{
    return (hs_cursor){hs_text_slice(trace->rows.bytes, start, start + trace->row.payload_size),
                       .origin = trace->rows.origin + start};
}

static void start_rows(hs_nettrace *trace, hs_cursor block)
{
    uint16_t header_size = hs_cursor_u16(&block);
    trace->are_rows_packed = hs_cursor_u16(&block) & PACKED_ROWS;
    hs_cursor_require(&block, header_size >= block.at, "a block's header is too short");
    hs_cursor_seek(&block, header_size);
    trace->rows = block;
    trace->row = (hs_nettrace_row){0};
}

static hs_event_provider identify_provider(hs_buffer *name, hs_bytes units)
{
    name->size = 0;
    hs_utf16_decode(name, units);
    if (hs_text_is(hs_buffer_view(name), "Microsoft-Windows-DotNETRuntime"))
        return HS_RUNTIME_PROVIDER;
    return hs_text_is(hs_buffer_view(name), "Microsoft-Windows-DotNETRuntimeRundown")
               ? HS_RUNDOWN_PROVIDER
               : HS_OTHER_PROVIDER;
}

static void read_types(hs_nettrace *trace)
{
    hs_buffer name = {hs_arena_new()};
    while (hs_cursor_left(&trace->rows)) {
        hs_cursor in = payload_at(trace, take_row(trace));
        hs_event_type *type =
            HS_MAP_ITEM(trace->arena, hs_event_type, &trace->types, hs_cursor_u32(&in));
        type->provider = identify_provider(&name, hs_nettrace_take_string(&in));
        type->number = hs_cursor_u32(&in);
        hs_nettrace_take_string(&in); /* its name, which the runtime's events lack */
        hs_cursor_u64(&in);           /* keywords */
        type->version = hs_cursor_u32(&in);
        hs_cursor_require(&in, trace->types.all.count <= HS_MAX_TRACE_ITEMS,
                          "it has too many kinds of event");
        hs_cursor_join(&trace->rows, &in);
    }
    hs_arena_free(name.arena);
}

/* Each thread numbers its events, those that did not fit in the buffer too. A number that falls is
 * of a new thread with the id of an old one. */
static inline void count_lost(hs_nettrace *trace, uint64_t thread, uint32_t sequence, uint32_t seen)
{
    uint32_t *last = HS_MAP_ITEM(trace->arena, uint32_t, &trace->sequences, thread);
    uint32_t gap = sequence - *last - seen;
    trace->lost_count += gap <= INT32_MAX ? gap : 0;
    *last = sequence;
    hs_cursor_require(&trace->rows, trace->sequences.all.count <= HS_MAX_TRACE_ITEMS,
                      "it has too many threads");
}

static void read_sequence_point(hs_nettrace *trace, hs_cursor block)
{
    hs_cursor *in = &trace->rows;
    *in = block;
    hs_cursor_u64(in); /* time */
    for (uint32_t count = hs_cursor_u32(in); count > 0 && !in->failure; count--) {
        uint64_t thread = hs_cursor_u64(in);
        count_lost(trace, thread, hs_cursor_u32(in), 0);
    }
    hs_cursor_text(in, hs_cursor_left(in));
}

static inline void evict_up_to(hs_nettrace *trace, size_t offset)
{
    if (offset < trace->evicted + EVICT_BYTES)
        return;
    hs_file_evict(trace->file, trace->evicted, offset);
    trace->evicted = offset;
}

/* Reads a block. Only one of events leaves rows to read. False at the end of the trace. */
static bool read_block(hs_nettrace *trace)
{
    hs_cursor_join(&trace->in, &trace->rows);
    hs_cursor in = trace->in, ahead = in;
    if (in.failure)
        return false;
    evict_up_to(trace, in.at);
    if (hs_cursor_u8(&ahead) == END_OF_FILE) {
        hs_cursor_require(&ahead, !hs_cursor_left(&ahead), "there is more after its end");
        trace->in = ahead;
        return false;
    }
    object head = take_object(&in);
    uint32_t size = hs_cursor_u32(&in);
    hs_cursor_text(&in, -in.at % 4);
    hs_cursor block = hs_cursor_part(&in, size);
    expect(&in, HS_TEXT("\6"));
    trace->is_cut = hs_cursor_has_run_out(&in);
    if (!trace->is_cut)
        trace->in = in;
    if (in.failure)
        return false;
    bool has_types = hs_text_is(head.name, "MetadataBlock");
    if (has_types || hs_text_is(head.name, "EventBlock"))
        start_rows(trace, block);
    else if (hs_text_is(head.name, "SPBlock"))
        read_sequence_point(trace, block);
    else
        hs_cursor_require(&trace->in, hs_text_is(head.name, "StackBlock"),
                          "a block is of an unknown kind");
    if (has_types)
        read_types(trace);
    return true;
}

bool hs_nettrace_next(hs_nettrace_event *out, hs_nettrace *trace)
{
    do {
        while (hs_cursor_left(&trace->rows)) {
            size_t start = take_row(trace);
            const hs_event_type *type = hs_map_find(&trace->types, trace->row.type);
            if (!hs_cursor_require(&trace->rows, type,
                                   "an event is of a kind that was not declared"))
                break;
            trace->event_count++;
            count_lost(trace, trace->row.thread, trace->row.sequence, 1);
            evict_up_to(trace, (size_t)trace->rows.origin + start);
            if (type->provider != HS_OTHER_PROVIDER) {
                *out = (hs_nettrace_event){*type, payload_at(trace, start)};
                return true;
            }
        }
    } while (read_block(trace));
    return false;
}

bool hs_nettrace_finish(hs_nettrace *trace, hs_error *error)
{
    hs_file_evict(trace->file, trace->evicted, trace->file->bytes.size);
    return hs_cursor_check(&trace->in, error, ".nettrace");
}
