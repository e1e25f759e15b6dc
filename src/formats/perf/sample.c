#include "formats/perf/sample.h"

#include "formats/perf/limits.h"

enum { WORD_BYTES = 8 };
/* The bits of an event's `read_format`. */
enum { READS_ENABLED = 1, READS_RUNNING = 2, READS_ID = 4, READS_GROUP = 8, READS_LOST = 16 };

static void assign(hs_perf_ids *ids, hs_bytes id, uint32_t event)
{
    uint32_t number = hs_names_add_copy(&ids->ids, id);
    if (number == ids->events.count)
        HS_PUSH(ids->ids.arena, &ids->events, event);
    ids->events.items[number] = event;
}

hs_perf_ids hs_perf_ids_of(hs_arena *arena, const hs_perf_recording *recording)
{
    hs_perf_ids ids = {recording, .ids.arena = arena};
    for (uint32_t event = 0; event < recording->events.count; event++)
        for (hs_cursor in = hs_cursor_of(recording->events.items[event].ids); hs_cursor_left(&in);)
            assign(&ids, hs_cursor_text(&in, WORD_BYTES), event);
    return ids;
}

void hs_perf_ids_amend(hs_perf_ids *ids, hs_cursor *body)
{
    for (uint64_t left = hs_cursor_u64(body); left > 0; left--) {
        uint64_t event = hs_cursor_u64(body);
        hs_bytes id = hs_cursor_text(body, WORD_BYTES);
        hs_cursor_require(body, event < ids->recording->events.count, "it names no event");
        if (!hs_cursor_require(body, ids->events.count < HS_PERF_MAX_EVENT_IDS,
                               "it is over the limit of event ids"))
            return;
        assign(ids, id, (uint32_t)event);
    }
}

uint32_t hs_perf_ids_find(const hs_perf_ids *ids, hs_bytes id)
{
    uint32_t number = hs_names_find(&ids->ids, id);
    return number == HS_NONE ? HS_NONE : ids->events.items[number];
}

static uint64_t word_if(hs_cursor *in, uint64_t is_present)
{
    return is_present ? hs_cursor_u64(in) : 0;
}

/* Each bit of `fields` stands for a word. */
static void skip_words(hs_cursor *in, uint64_t fields)
{
    for (; fields; fields &= fields - 1)
        hs_cursor_u64(in);
}

static hs_bytes take_words(hs_cursor *in, uint64_t count, uint64_t words_each)
{
    /* No record is this long, and the product cannot wrap. */
    return hs_cursor_text(in, HS_MIN(count, UINT32_MAX) * words_each * WORD_BYTES);
}

/* The id is in the same place for all events. As in simpleperf, an unknown id means the first
 * event. */
static uint32_t find_event(const hs_perf_ids *ids, hs_cursor in)
{
    uint64_t fields = ids->recording->events.items[0].sample_fields;
    if (ids->recording->events.count == 1 || !(fields & (HS_PERF_HAS_ID | HS_PERF_HAS_IDENTIFIER)))
        return 0;
    if (!(fields & HS_PERF_HAS_IDENTIFIER))
        skip_words(&in, fields & (HS_PERF_HAS_IP | HS_PERF_HAS_TID | HS_PERF_HAS_TIME |
                                  HS_PERF_HAS_ADDRESS));
    uint32_t event = hs_perf_ids_find(ids, hs_cursor_text(&in, WORD_BYTES));
    return event == HS_NONE ? 0 : event;
}

static void skip_counters(hs_cursor *in, uint64_t format)
{
    uint64_t count = format & READS_GROUP ? hs_cursor_u64(in) : 1;
    skip_words(in, format & (READS_ENABLED | READS_RUNNING));
    take_words(in, count, 1U + (format & READS_ID ? 1U : 0U) + (format & READS_LOST ? 1U : 0U));
}

bool hs_perf_sample_read(hs_perf_sample *out, hs_perf_record *record, const hs_perf_ids *ids)
{
    hs_cursor in = record->body;
    *out = (hs_perf_sample){find_event(ids, in), .is_in_kernel = record->is_in_kernel};
    const hs_perf_event *event = &ids->recording->events.items[out->event];
    uint64_t fields = event->sample_fields;

    skip_words(&in, fields & HS_PERF_HAS_IDENTIFIER);
    out->ip = word_if(&in, fields & HS_PERF_HAS_IP);
    if (fields & HS_PERF_HAS_TID) {
        out->pid = hs_cursor_u32(&in);
        out->tid = hs_cursor_u32(&in);
    }
    out->time = word_if(&in, fields & HS_PERF_HAS_TIME);
    skip_words(&in, fields & (HS_PERF_HAS_ADDRESS | HS_PERF_HAS_ID | HS_PERF_HAS_STREAM_ID |
                              HS_PERF_HAS_CPU));
    out->period = fields & HS_PERF_HAS_PERIOD ? hs_cursor_u64(&in) : event->period;
    if (fields & HS_PERF_HAS_READ)
        skip_counters(&in, event->read_format);
    out->chain = take_words(&in, word_if(&in, fields & HS_PERF_HAS_CHAIN), 1);
    record->body.failure = in.failure;
    return !in.failure;
}
