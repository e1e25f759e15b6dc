#include "commands/explain/events.h"

hs_text hs_events_keep_text(hs_event_maker *maker, hs_text text)
{
    uint32_t number = hs_names_add_copy(&maker->texts, text);
    return maker->texts.texts.items[number];
}

static void insert(hs_events *events, hs_event_maker *maker, size_t at, hs_event event)
{
    hs_event *copy = HS_NEW(maker->texts.arena, hs_event, events->count + 1);
    for (size_t i = 0; i < events->count; i++)
        copy[i + (i >= at)] = events->items[i];
    copy[at] = event;
    copy[at].detail = hs_events_keep_text(maker, event.detail);
    events->items = copy;
    events->count++;
}

void hs_events_append(hs_events *events, hs_event_maker *maker, hs_event event)
{
    insert(events, maker, events->count, event);
    if (event.kind == HS_EVENT_LEFT)
        events->life_start = events->count;
}

/* Pruning takes the old records, so a point off the timeline comes before those on it. */
static bool is_older(const hs_timeline *timeline, const hs_event *a, const hs_event *b)
{
    if (a->point == b->point)
        return a->kind < b->kind;
    return b->point < timeline->length && (a->point >= timeline->length || a->point < b->point);
}

/* Puts an event at `at`, or after those that are known to be older. Returns the next position. */
static size_t add_from(hs_events *events, hs_event_maker *maker, size_t at, hs_event event)
{
    for (size_t i = 0; i < events->count; i++)
        if (events->items[i].kind == event.kind && events->items[i].point == event.point)
            return at;
    while (at < events->count && is_older(maker->timeline, &events->items[at], &event))
        at++;
    insert(events, maker, at, event);
    return at + 1;
}

void hs_events_add(hs_events *events, hs_event_maker *maker, hs_event event)
{
    add_from(events, maker, events->life_start, event);
}

void hs_events_add_origin(hs_events *events, hs_event_maker *maker, const hs_origin *origin)
{
    hs_text seen = hs_origin_fact(origin, HS_FACT_SEEN);
    hs_text entered = hs_origin_fact(origin, HS_FACT_ENTERED);
    hs_text held = hs_origin_fact(origin, HS_FACT_HELD);
    size_t at = events->life_start;
    if (seen.size) {
        hs_event event = {HS_EVENT_SEEN, hs_timeline_find(maker->timeline, seen),
                          hs_origin_fact(origin, HS_FACT_INPUT)};
        if (!hs_text_number(&event.holders, hs_text_cut(&held, '/'), 10) ||
            !hs_text_number(&event.profiles, held, 10))
            event.holders = event.profiles = 0;
        at = add_from(events, maker, at, event);
    }
    if (entered.size)
        add_from(events, maker, at,
                 (hs_event){HS_EVENT_ENTERED, hs_timeline_find(maker->timeline, entered)});
}

void hs_events_undo_loss(hs_events *events, hs_event_maker *maker)
{
    hs_events all = *events;
    size_t start = all.count - hs_events_have_left(&all);
    while (start && all.items[start - 1].kind != HS_EVENT_LEFT)
        start--;
    *events = (hs_events){all.items, start, start};
    for (size_t i = start; i < all.count; i++)
        if (all.items[i].kind < HS_EVENT_STALE)
            hs_events_append(events, maker, all.items[i]);
}

bool hs_events_have_left(const hs_events *events)
{
    return events->count && events->items[events->count - 1].kind == HS_EVENT_LEFT;
}

bool hs_events_have_former_name(const hs_events *events, hs_text name)
{
    for (size_t i = 0; i < events->count; i++)
        if (events->items[i].kind == HS_EVENT_CARRIED &&
            hs_text_equal(events->items[i].detail, name))
            return true;
    return false;
}

const char *hs_event_name(hs_event_kind kind)
{
    static const char *const names[] = {"seen", "entered", "carried", "stale", "left"};
    return names[kind];
}
