#include "formats/perf/recording.h"

#include "base/names.h"
#include "formats/perf/limits.h"

#define REPORT_MAGIC HS_TEXT("SIMPLEPERF")

enum { PIPE_HEADER_BYTES = 16, ATTR_BYTES_READ = 48 };
enum { EXCLUDES_USER = 1 << 4, EXCLUDES_KERNEL = 1 << 5, HAS_FREQUENCY = 1 << 10 };

/* The names in meta info, by `TYPE,CONFIG`. */
typedef struct event_names {
    hs_names keys;
    hs_texts names;
} event_names;

/* simpleperf leaves room for the header, and writes it last. */
static bool is_unfinished(hs_bytes bytes)
{
    static const char zeroes[HS_PERF_HEADER_BYTES];
    return hs_text_starts(bytes, (hs_bytes){zeroes, sizeof zeroes});
}

bool hs_perf_recognise(hs_bytes bytes)
{
    return hs_text_starts(bytes, HS_PERF_MAGIC) || hs_text_starts(bytes, REPORT_MAGIC);
}

static bool refuse_foreign(const hs_file *file, hs_error *error)
{
    hs_error_set(error, HS_BAD_INPUT, "not a simpleperf recording: no `PERFILE2` at offset 0");
    if (hs_text_starts(file->bytes, REPORT_MAGIC))
        return hs_hint(error, "it is the output of `simpleperf report-sample`; give the perf.data "
                              "that it was made from");
    if (is_unfinished(file->bytes))
        return hs_hint(error, "simpleperf writes its header last, so it may have been killed; end "
                              "a recording with --duration or Ctrl-C");
    return hs_hint(error, "give the perf.data that `simpleperf record` wrote");
}

/* Reads an offset and a size, and gives that part of the file. */
static bool read_span(hs_cursor *out, hs_cursor *in, const hs_file *file, const char *what,
                      hs_error *error)
{
    uint64_t offset = hs_cursor_u64(in);
    uint64_t size = hs_cursor_u64(in);
    if (!hs_cursor_check(in, error, "header"))
        return false;
    hs_cursor whole = hs_cursor_at(file->bytes, offset);
    *out = hs_cursor_part(&whole, size);
    if (!whole.failure)
        return true;
    hs_error_set(error, HS_BAD_INPUT, "it is cut off at offset %zu", file->bytes.size);
    hs_error_set_detail(error, "%s should be %llu bytes at offset %llu", what,
                        (unsigned long long)size, (unsigned long long)offset);
    return hs_hint(error, "copy it from the device again, after simpleperf has ended");
}

static bool read_features(hs_perf_recording *recording, hs_bytes bitmap, hs_error *error)
{
    const hs_file *file = recording->file;
    uint64_t start = recording->records.origin + recording->records.bytes.size;
    size_t count = 0;
    for (size_t id = 0; id < bitmap.size * 8; id++) {
        recording->has_feature[id] = (uint8_t)bitmap.data[id / 8] >> id % 8 & 1;
        count += recording->has_feature[id];
    }
    hs_cursor in = hs_cursor_at(file->bytes, start);
    hs_cursor table = hs_cursor_part(&in, count * HS_PERF_SPAN_BYTES);
    if (!hs_cursor_check(&in, error, "feature table"))
        return false;
    for (size_t id = 0; id < HS_PERF_FEATURE_COUNT; id++) {
        hs_cursor *body = &recording->features[id];
        if (!recording->has_feature[id])
            continue;
        if (!read_span(body, &table, file, "a feature", error))
            return false;
        hs_cursor_require(&table, body->origin >= in.at, "a feature starts before the table ends");
        if (!hs_cursor_check(&table, error, "feature table"))
            return false;
    }
    return true;
}

static bool check_meta(hs_cursor in, hs_error *error)
{
    while (hs_cursor_left(&in)) {
        hs_cursor_string(&in);
        hs_cursor_string(&in);
    }
    return hs_cursor_check(&in, error, "meta info");
}

static event_names list_event_names(hs_arena *arena, const hs_perf_recording *recording)
{
    event_names known = {.keys.arena = arena};
    for (hs_text rest = hs_perf_meta(recording, "event_type_info"); rest.size;) {
        hs_text line = hs_text_cut(&rest, '\n');
        hs_text name = hs_text_cut(&line, ',');
        if (hs_names_add(&known.keys, line) == known.names.count)
            HS_PUSH(arena, &known.names, name);
    }
    return known;
}

static hs_text find_event_name(const event_names *known, const hs_perf_event *event)
{
    static const char *const common[2][2] = {{"cpu-cycles", "instructions"},
                                             {"cpu-clock", "task-clock"}};
    hs_arena *arena = known->keys.arena;
    const char *key = hs_format(arena, "%u,%llu", event->type, (unsigned long long)event->config);
    uint32_t number = hs_names_find(&known->keys, hs_text_of(key));
    if (number < known->names.count)
        return known->names.items[number];
    if (event->type < 2 && event->config < 2)
        return hs_text_of(common[event->type][event->config]);
    return hs_text_of(hs_format(arena, "event-%s", key));
}

static hs_perf_event read_attr(hs_bytes attr, const event_names *known)
{
    hs_perf_event event = {.attr = attr};
    hs_cursor in = hs_cursor_of(attr);
    event.type = hs_cursor_u32(&in);
    hs_cursor_u32(&in); /* a size; the one in the header is used instead */
    event.config = hs_cursor_u64(&in);
    uint64_t period_or_frequency = hs_cursor_u64(&in);
    event.sample_fields = hs_cursor_u64(&in);
    event.read_format = hs_cursor_u64(&in);
    uint64_t flags = hs_cursor_u64(&in);
    event.period = flags & HAS_FREQUENCY ? 0 : period_or_frequency;

    hs_text name = find_event_name(known, &event);
    uint64_t excluded = flags & (EXCLUDES_USER | EXCLUDES_KERNEL);
    const char *mode = excluded == EXCLUDES_KERNEL ? ":u" : excluded == EXCLUDES_USER ? ":k" : "";
    event.name = hs_format(known->keys.arena, "%.*s%s", HS_SHOW(hs_text_slice(name, 0, 200)), mode);
    event.is_off_cpu = hs_text_is(name, "sched:sched_switch");
    return event;
}

static bool read_events(hs_perf_recording *recording, hs_arena *arena, hs_cursor in,
                        uint64_t entry_size, hs_error *error)
{
    event_names known = list_event_names(arena, recording);
    size_t id_count = 0;
    hs_cursor_require(&in, hs_cursor_left(&in) > 0, "there is none");
    while (hs_cursor_left(&in)) {
        hs_perf_event event =
            read_attr(hs_cursor_text(&in, entry_size - HS_PERF_SPAN_BYTES), &known);
        hs_cursor span = hs_cursor_part(&in, HS_PERF_SPAN_BYTES), ids;
        if (in.failure)
            break;
        if (!read_span(&ids, &span, recording->file, "an event's ids", error))
            return false;
        event.ids = ids.bytes;
        id_count += ids.bytes.size / sizeof(uint64_t);
        HS_PUSH(arena, &recording->events, event);
        hs_cursor_require(&in, ids.bytes.size % sizeof(uint64_t) == 0, "an id is cut off");
        hs_cursor_require(
            &in, recording->events.count <= HS_PERF_MAX_EVENTS && id_count <= HS_PERF_MAX_EVENT_IDS,
            "it is over the limit of events or of their ids");
    }
    return hs_cursor_check(&in, error, "list of events");
}

bool hs_perf_open(hs_perf_recording *out, hs_arena *arena, const hs_file *file, hs_error *error)
{
    *out = (hs_perf_recording){file};
    hs_cursor in = hs_cursor_of(file->bytes), attrs;
    if (!hs_text_equal(hs_cursor_text(&in, HS_PERF_MAGIC.size), HS_PERF_MAGIC))
        return refuse_foreign(file, error);
    uint64_t header_size = hs_cursor_u64(&in);
    hs_cursor_require(&in, header_size != PIPE_HEADER_BYTES,
                      "Linux perf wrote it to a pipe; record to a file instead");
    hs_cursor_require(&in, header_size >= HS_PERF_HEADER_BYTES, "its size is too small");
    uint64_t entry_size = hs_cursor_u64(&in);
    hs_cursor_require(&in, entry_size >= ATTR_BYTES_READ + HS_PERF_SPAN_BYTES,
                      "the size of an event is too small");
    if (!read_span(&attrs, &in, file, "the events", error) ||
        !read_span(&out->records, &in, file, "the records", error))
        return false;
    hs_cursor_text(&in, HS_PERF_SPAN_BYTES); /* unused */
    hs_bytes bitmap = hs_cursor_text(&in, HS_PERF_FEATURE_COUNT / 8);
    return hs_cursor_check(&in, error, "header") && read_features(out, bitmap, error) &&
           check_meta(out->features[HS_PERF_META_INFO], error) &&
           read_events(out, arena, attrs, entry_size, error);
}

hs_text hs_perf_meta(const hs_perf_recording *recording, const char *key)
{
    for (hs_cursor in = recording->features[HS_PERF_META_INFO]; hs_cursor_left(&in);) {
        bool is_found = hs_text_is(hs_cursor_string(&in), key);
        hs_text value = hs_cursor_string(&in);
        if (is_found)
            return value;
    }
    return HS_TEXT("");
}

hs_text hs_perf_feature_text(const hs_perf_recording *recording, hs_perf_feature feature)
{
    hs_cursor in = recording->features[feature];
    hs_text padded = hs_cursor_text(&in, hs_cursor_u32(&in));
    return hs_text_cut(&padded, '\0');
}
