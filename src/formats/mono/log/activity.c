#include "formats/mono/log/activity.h"

#include "formats/mono/log/call.h"

/* A method on one thread. */
typedef struct thread_method {
    hs_log_method *method;
    uint64_t depth; /* its calls that are under way: only the outermost adds to its total time */
} thread_method;

typedef struct frame {
    thread_method *of;
    uint64_t start, in_callees;
} frame;

typedef struct moment {
    bool is_set;
    uint64_t time;
} moment;

/* The object counts by class, while they are being collected. */
typedef struct tally {
    hs_log_census census;
    hs_map positions; /* a size_t, plus one, by the address of the class's item */
} tally;

/* What is under way on a thread. */
typedef struct thread_state {
    HS_LIST(frame) stack;
    hs_map methods;   /* of thread_method */
    uint64_t untimed; /* calls beyond HS_LOG_MOST_DEPTH */
    uint64_t last_time;
    moment collecting[HS_LOG_GENERATIONS], pausing, waiting;
    hs_arena *shot_arena; /* NULL unless it is taking a heap shot */
    uint64_t shot_time;
    tally shot;
} thread_state;

typedef struct reader {
    hs_log_activity *out;
    hs_log_catalog *catalog;
    hs_arena *arena;
    hs_map threads;
    thread_state *thread; /* of the present buffer */
    tally allocations;
} reader;

/* Clocks may step back. */
static uint64_t elapsed(uint64_t start, uint64_t end)
{
    return end - start <= INT64_MAX ? end - start : 0;
}

static inline void enter(reader *read, uint64_t pointer, uint64_t time)
{
    thread_state *thread = read->thread;
    hs_log_method *method = hs_log_method_at(read->catalog, pointer);
    if (thread->stack.count == HS_LOG_MOST_DEPTH) {
        thread->untimed++;
        return;
    }
    thread_method *of = HS_MAP_ITEM(read->arena, thread_method, &thread->methods, pointer);
    *of = (thread_method){method, of->depth + 1};
    HS_PUSH(read->arena, &thread->stack, (frame){of, time});
}

static inline const thread_method *pop(thread_state *thread, uint64_t time)
{
    const frame *top = &thread->stack.items[--thread->stack.count];
    uint64_t spent = elapsed(top->start, time);
    top->of->method->self_time += elapsed(top->in_callees, spent);
    if (--top->of->depth == 0)
        top->of->method->total_time += spent;
    if (thread->stack.count)
        thread->stack.items[thread->stack.count - 1].in_callees += spent;
    return top->of;
}

/* A leave with no enter is ignored. A leave of a method further down the stack also ends the calls
 * above it. */
static inline void leave(thread_state *thread, uint64_t pointer, uint64_t time)
{
    if (thread->untimed) {
        thread->untimed--;
        return;
    }
    const thread_method *of = hs_map_find(&thread->methods, pointer);
    if (of && of->depth)
        while (pop(thread, time) != of)
            continue;
}

static void time_calls(reader *read)
{
    hs_log_buffer buffer = read->catalog->decoder.buffer;
    for (hs_log_event_kind kind; hs_log_next_call(&kind, &buffer);) {
        if (kind == HS_LOG_ENTER) {
            hs_log_method_at(read->catalog, buffer.method)->calls++;
            enter(read, buffer.method, buffer.time);
        } else {
            leave(read->thread, buffer.method, buffer.time);
        }
        read->catalog->counts[kind]++;
    }
    read->catalog->decoder.buffer = buffer;
}

static void count_object(reader *read, tally *into, hs_arena *arena, const hs_log_value *fields)
{
    const hs_log_class *type = hs_log_class_of(read->catalog, fields);
    size_t *position = HS_MAP_ITEM(arena, size_t, &into->positions, (uintptr_t)type);
    if (!*position) {
        HS_PUSH(read->arena, &into->census, (hs_log_objects){type});
        *position = into->census.count;
    }
    into->census.items[*position - 1].count++;
    into->census.items[*position - 1].bytes += hs_log_get(fields, HS_KEY_SIZE)->number;
}

static void end_shot(reader *read, thread_state *thread)
{
    if (!thread->shot_arena)
        return;
    HS_PUSH(read->arena, &read->out->heap_shots,
            (hs_log_heap_shot){thread->shot_time, thread->shot.census});
    hs_arena_free(thread->shot_arena);
    thread->shot_arena = NULL;
    thread->shot = (tally){0};
}

static void note_heap(reader *read, const hs_log_event *event)
{
    thread_state *thread = read->thread;
    if (event->kind != HS_LOG_HEAP_OBJECT)
        end_shot(read, thread);
    if (event->kind != HS_LOG_HEAP_END && !thread->shot_arena) {
        thread->shot_arena = hs_arena_new();
        thread->shot_time = event->time;
    }
    /* An event with no size only lists more references of the previous object. */
    if (hs_log_get(event->fields, HS_KEY_SIZE)->number)
        count_object(read, &thread->shot, thread->shot_arena, event->fields);
}

static void add_span(hs_log_spans *spans, moment start, uint64_t end)
{
    if (!start.is_set)
        return;
    spans->count++;
    spans->total += elapsed(start.time, end);
    spans->longest = HS_MAX(spans->longest, elapsed(start.time, end));
}

static void note_phase(reader *read, const hs_log_event *event)
{
    uint64_t phase = hs_log_get(event->fields, HS_KEY_PHASE)->number;
    uint64_t generation = hs_log_get(event->fields, HS_KEY_GENERATION)->number;
    generation = HS_MIN(generation, HS_LOG_GENERATIONS - 1);
    bool is_pause = phase == HS_LOG_STOP_WORLD || phase == HS_LOG_WORLD_STARTED;
    moment *start = is_pause ? &read->thread->pausing : &read->thread->collecting[generation];
    if (phase == HS_LOG_GC_START || phase == HS_LOG_STOP_WORLD) {
        *start = (moment){true, event->time};
    } else if (phase == HS_LOG_GC_END || phase == HS_LOG_WORLD_STARTED) {
        add_span(is_pause ? &read->out->pauses : &read->out->collections[generation], *start,
                 event->time);
        start->is_set = false;
    }
}

static void count_in(uint64_t *counts, size_t size, const hs_log_value *which)
{
    if (which->number < size)
        counts[which->number]++;
}

static void note_monitor(reader *read, const hs_log_event *event)
{
    hs_log_activity *out = read->out;
    const hs_log_value *state = hs_log_get(event->fields, HS_KEY_STATE);
    uint64_t object = hs_log_get(event->fields, HS_KEY_OBJECT)->number;
    moment start = read->thread->waiting;
    count_in(out->monitors, HS_COUNT(out->monitors), state);
    read->thread->waiting = (moment){state->number == HS_LOG_CONTENDED, event->time};
    if (read->thread->waiting.is_set || !start.is_set)
        return;
    add_span(&out->waits, start, event->time);
    if (out->locks.all.count < HS_LOG_MOST_LOCKS || hs_map_find(&out->locks, object))
        add_span(HS_MAP_ITEM(read->arena, hs_log_spans, &out->locks, object), start, event->time);
}

static void note_throw(reader *read, const hs_log_value *fields)
{
    const thread_state *thread = read->thread;
    const hs_log_value *top = hs_log_get_first(hs_log_get(fields, HS_KEY_FRAMES), HS_KEY_METHOD);
    if (top->form != HS_FORM_ABSENT)
        hs_log_method_at(read->catalog, top->number)->throws++;
    else if (thread->stack.count)
        thread->stack.items[thread->stack.count - 1].of->method->throws++;
}

/* Copies only what has changed: a long log repeats the same texts. */
static hs_text keep(hs_arena *arena, hs_text kept, hs_text text)
{
    return hs_text_equal(kept, text) ? kept : hs_text_copy(arena, text);
}

static void note_counters(reader *read, const hs_log_event *event)
{
    const hs_log_value *list = hs_log_get(event->fields, HS_KEY_COUNTERS);
    for (const hs_log_value *row = list + 1; row < hs_log_after(list); row = hs_log_after(row)) {
        hs_log_counter *counter = HS_MAP_ITEM(read->arena, hs_log_counter, &read->out->counters,
                                              hs_log_get(row, HS_KEY_INDEX)->number);
        if (event->kind == HS_LOG_COUNTER_LIST) {
            counter->section =
                keep(read->arena, counter->section, hs_log_get(row, HS_KEY_SECTION)->text);
            counter->name = keep(read->arena, counter->name, hs_log_get(row, HS_KEY_NAME)->text);
            counter->unit = hs_log_get(row, HS_KEY_UNIT)->number;
        } else {
            hs_log_value value = *hs_log_get(row, HS_KEY_VALUE);
            value.text = keep(read->arena, counter->last.text, value.text);
            counter->last = value;
        }
    }
}

static void note(reader *read, const hs_log_event *event)
{
    hs_log_activity *out = read->out;
    const hs_log_value *fields = event->fields;
    hs_log_catalog_note(read->catalog, event);
    switch (event->kind) {
    case HS_LOG_ENTER:
        enter(read, hs_log_get(fields, HS_KEY_METHOD)->number, event->time);
        break;
    case HS_LOG_LEAVE:
    case HS_LOG_UNWIND:
        leave(read->thread, hs_log_get(fields, HS_KEY_METHOD)->number, event->time);
        break;
    case HS_LOG_STUB:
        out->stub_bytes += hs_log_get(fields, HS_KEY_SIZE)->number;
        break;
    case HS_LOG_ALLOCATION:
        count_object(read, &read->allocations, read->arena, fields);
        break;
    case HS_LOG_GC_PHASE:
        note_phase(read, event);
        break;
    case HS_LOG_GC_RESIZE:
        out->largest_heap = HS_MAX(out->largest_heap, hs_log_get(fields, HS_KEY_SIZE)->number);
        break;
    case HS_LOG_GC_MOVES:
        out->moves += hs_log_get(fields, HS_KEY_MOVES)->number;
        break;
    case HS_LOG_HANDLE_CREATE:
    case HS_LOG_HANDLE_FREE:
        count_in(event->kind == HS_LOG_HANDLE_FREE ? out->handles_freed : out->handles_created,
                 HS_LOG_HANDLE_KINDS, hs_log_get(fields, HS_KEY_HANDLE_KIND));
        break;
    case HS_LOG_THROW:
        note_throw(read, fields);
        break;
    case HS_LOG_CLAUSE:
        count_in(out->clauses, HS_LOG_CLAUSE_KINDS, hs_log_get(fields, HS_KEY_CLAUSE));
        break;
    case HS_LOG_MONITOR:
        note_monitor(read, event);
        break;
    case HS_LOG_HEAP_START:
    case HS_LOG_HEAP_OBJECT:
    case HS_LOG_HEAP_END:
        note_heap(read, event);
        break;
    case HS_LOG_COUNTER_LIST:
    case HS_LOG_COUNTER_VALUES:
        note_counters(read, event);
        break;
    default:
        break;
    }
}

static bool read_buffers(reader *read, hs_error *error)
{
    hs_log_decoder *decoder = &read->catalog->decoder;
    while (hs_log_next_buffer(decoder, error)) {
        if (decoder->log.is_at_end)
            return true;
        read->thread =
            HS_MAP_ITEM(read->arena, thread_state, &read->threads, decoder->buffer.thread);
        for (hs_log_event event; time_calls(read), hs_log_next_event(&event, decoder);)
            note(read, &event);
        read->thread->last_time = decoder->buffer.time;
        read->out->duration =
            HS_MAX(read->out->duration, elapsed(decoder->origin, decoder->buffer.time));
    }
    return false;
}

bool hs_log_activity_read(hs_log_activity *out, hs_arena *arena, const hs_file *file,
                          hs_error *error)
{
    *out = (hs_log_activity){0};
    reader read = {out, &out->catalog, arena};
    bool done =
        hs_log_catalog_open(&out->catalog, arena, file, error) && read_buffers(&read, error);
    /* Anything that is unfinished at the end of the log ends at its thread's last event. */
    for (size_t i = 0; i < read.threads.all.count; i++) {
        thread_state *thread = read.threads.all.items[i].item;
        while (thread->stack.count)
            pop(thread, thread->last_time);
        end_shot(&read, thread);
    }
    out->allocations = read.allocations.census;
    hs_log_catalog_close(&out->catalog);
    return done;
}
