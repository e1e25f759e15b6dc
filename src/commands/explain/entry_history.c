/* Replays what each record says has gone, oldest first, and ends with what the head holds. */
#include "commands/explain/entry_history.h"

#include "base/sort.h"
#include "engine/decision.h"

typedef struct tracked {
    hs_entry_history history;
    size_t life_start;    /* the first event since it last left the list */
    hs_event stale;       /* the first of an unbroken run of records that found it stale */
    uint32_t stale_point; /* the last of them, plus 1; 0 for none */
    hs_text entered;      /* once it has lost its name: the revision that had listed it */
} tracked;

typedef HS_LIST(tracked *) tracked_list;

typedef struct replay {
    hs_arena *arena;
    hs_timeline *timeline;
    tracked_list entries;
    tracked_list nameless; /* lost and still listed, with a name that other code may take */
    hs_names names[HS_KIND_COUNT];
    tracked_list
        by_name[HS_KIND_COUNT]; /* by a name's number: the entry that has it now, or NULL */
    hs_names details;
    hs_names given_up;   /* the names that such entries had, */
    tracked_list givers; /* and the last to give up each */
} replay;

static hs_text intern(hs_names *names, hs_text text)
{
    uint32_t number = hs_names_add_copy(names, text);
    return names->texts.items[number];
}

/* Valid until the next call. */
static tracked **slot_of(replay *all, hs_kind kind, hs_text name)
{
    uint32_t number = hs_names_add_copy(&all->names[kind], name);
    while (number >= all->by_name[kind].count)
        HS_PUSH(all->arena, &all->by_name[kind], NULL);
    return &all->by_name[kind].items[number];
}

static tracked *start_tracking(replay *all, uint8_t kind, hs_text name)
{
    tracked *one = HS_NEW(all->arena, tracked, 1);
    one->history = (hs_entry_history){{name, .kind = kind}, HS_ENTRY_LEFT};
    HS_PUSH(all->arena, &all->entries, one);
    return one;
}

static tracked *track(replay *all, const hs_entry *entry, hs_text name)
{
    tracked **slot = slot_of(all, entry->kind, name);
    if (!*slot)
        *slot = start_tracking(all, entry->kind, intern(&all->names[entry->kind], name));
    (*slot)->history.entry.flags = entry->flags;
    return *slot;
}

/* Pruning takes the old records, so a point off the timeline comes before those on it. */
static bool is_older(const hs_timeline *timeline, const hs_event *a, const hs_event *b)
{
    if (a->point == b->point)
        return a->kind < b->kind;
    return b->point < timeline->length && (a->point >= timeline->length || a->point < b->point);
}

/* Puts an event at `at`, or after those that are known to be older. Returns the next position. */
static size_t insert(replay *all, tracked *one, size_t at, hs_event event)
{
    HS_PUSH(all->arena, &one->history.events, event);
    hs_event *events = one->history.events.items;
    size_t last = one->history.events.count - 1;
    while (at < last && is_older(all->timeline, &events[at], &event))
        at++;
    memmove(events + at + 1, events + at, (last - at) * sizeof *events);
    events[at] = event;
    return at + 1;
}

static bool has_event(const tracked *one, hs_event event)
{
    for (size_t i = 0; i < one->history.events.count; i++)
        if (one->history.events.items[i].kind == event.kind &&
            one->history.events.items[i].point == event.point)
            return true;
    return false;
}

static void add_origin(replay *all, tracked *one, const hs_origin *origin)
{
    hs_text seen = hs_origin_fact(origin, HS_FACT_SEEN);
    hs_text entered = hs_origin_fact(origin, HS_FACT_ENTERED);
    hs_text held = hs_origin_fact(origin, HS_FACT_HELD);
    size_t at = one->life_start;
    if (seen.size) {
        hs_event event = {HS_EVENT_SEEN, hs_timeline_find(all->timeline, seen),
                          intern(&all->details, hs_origin_fact(origin, HS_FACT_INPUT))};
        if (!hs_text_number(&event.holders, hs_text_cut(&held, '/'), 10) ||
            !hs_text_number(&event.profiles, held, 10))
            event.holders = event.profiles = 0;
        if (!has_event(one, event))
            at = insert(all, one, at, event);
    }
    if (entered.size) {
        hs_event event = {HS_EVENT_ENTERED, hs_timeline_find(all->timeline, entered)};
        if (!has_event(one, event))
            insert(all, one, at, event);
    }
}

static void add_stale(replay *all, tracked *one)
{
    if (!has_event(one, one->stale))
        insert(all, one, one->life_start, one->stale);
}

static void leave(replay *all, tracked *one, uint32_t point, hs_text cause)
{
    HS_PUSH(all->arena, &one->history.events, (hs_event){HS_EVENT_LEFT, point, cause});
    one->life_start = one->history.events.count;
    one->stale_point = 0;
}

static bool stays_listed(hs_text cause)
{
    return hs_text_is(cause, HS_CAUSE_SHRUNK) || hs_text_is(cause, HS_CAUSE_COOLED);
}

static void replay_loss(replay *all, tracked *one, const hs_origin *origin, uint32_t point)
{
    hs_text cause = intern(&all->details, hs_origin_fact(origin, HS_FACT_CAUSE));
    bool was_stale =
        point > 0 && one->stale_point == point && hs_text_equal(one->stale.detail, cause);
    if (hs_origin_fact(origin, HS_FACT_LEFT).size) {
        if (was_stale)
            add_stale(all, one);
        add_origin(all, one, origin);
        leave(all, one, point, cause);
        return;
    }
    if (!was_stale)
        one->stale = (hs_event){HS_EVENT_STALE, point, cause};
    one->stale_point = point + 1;
    if (stays_listed(cause))
        add_stale(all, one);
}

static void give_up_name(replay *all, tracked *one, const hs_entry *entry)
{
    uint32_t number = hs_names_add_copy(&all->given_up, entry->name);
    if (number == all->givers.count)
        HS_PUSH(all->arena, &all->givers, one);
    all->givers.items[number] = one;
    one->entered = intern(&all->details, hs_origin_fact(entry->origin, HS_FACT_ENTERED));
    HS_PUSH(all->arena, &all->nameless, one);
}

/* An entry whose code was reverted has its name again, and has been listed all along. */
static void take_name_back(replay *all, const hs_entry *entry, hs_text name)
{
    uint32_t number = hs_names_find(&all->given_up, name);
    tracked *one = number < all->givers.count ? all->givers.items[number] : NULL;
    if (!one || *slot_of(all, entry->kind, name) ||
        !hs_text_equal(one->entered, hs_origin_fact(entry->origin, HS_FACT_ENTERED)))
        return;
    size_t kept = 0;
    for (size_t i = 0; i < one->history.events.count; i++)
        if (one->history.events.items[i].kind < HS_EVENT_STALE || i + 1 < one->life_start)
            one->history.events.items[kept++] = one->history.events.items[i];
    one->history.events.count = kept;
    one->life_start = HS_MIN(one->life_start, kept);
    one->stale_point = 0;
    *slot_of(all, entry->kind, name) = one;
}

static bool has_compiled(const hs_record *record)
{
    for (size_t i = 0; i < record->runs.count; i++)
        if (hs_decision_compiles(
                hs_decision_from_json(record->gone.arena, record->runs.items[i].decision)))
            return true;
    return false;
}

/* Renumbered lambdas take one another's names, so all names are given up before any is taken. */
static void replay_record(replay *all, const hs_record *record, uint32_t point)
{
    tracked_list renamed = {0};
    if (has_compiled(record)) {
        for (size_t i = 0; i < all->nameless.count; i++)
            leave(all, all->nameless.items[i], point, HS_TEXT(HS_CAUSE_LOST));
        all->nameless.count = 0;
    }
    for (size_t i = 0; i < record->gone.entries.count; i++) {
        const hs_entry *entry = &record->gone.entries.items[i];
        hs_text now = hs_record_current_name(entry);
        tracked *one = track(all, entry, entry->name);
        bool keeps_name = hs_text_equal(now, entry->name);
        if (!keeps_name)
            *slot_of(all, entry->kind, entry->name) = NULL;
        if (!keeps_name && now.size) {
            HS_PUSH(all->arena, &one->history.events,
                    (hs_event){HS_EVENT_CARRIED, point, one->history.entry.name});
            one->history.entry.name = intern(&all->names[entry->kind], now);
            HS_PUSH(record->gone.arena, &renamed, one);
        }
        if (!hs_text_is(hs_origin_fact(entry->origin, HS_FACT_CAUSE), HS_CAUSE_CARRIED))
            replay_loss(all, one, entry->origin, point);
        if (!now.size && one->stale_point) {
            add_stale(all, one);
            add_origin(all, one, entry->origin);
            give_up_name(all, one, entry);
        }
    }
    for (size_t i = 0; i < renamed.count; i++) {
        const hs_entry *entry = &renamed.items[i]->history.entry;
        *slot_of(all, entry->kind, entry->name) = renamed.items[i];
    }
}

static bool replay_timeline(replay *all, hs_error *error)
{
    const hs_target *target = &all->timeline->target;
    bool is_read = true;
    for (uint32_t point = 0; point < all->timeline->length && is_read; point++) {
        hs_arena *scratch = hs_arena_new();
        hs_record *record;
        is_read = hs_store_read_into(&record, scratch, target->store, target->settings->target,
                                     all->timeline->points.items[point].revision, HS_RECORD_CHANGES,
                                     error);
        if (is_read && record)
            replay_record(all, record, point);
        hs_arena_free(scratch);
    }
    return is_read;
}

static bool has_had_name(const hs_entry_history *history, hs_text name)
{
    for (size_t i = 0; i < history->events.count; i++)
        if (history->events.items[i].kind == HS_EVENT_CARRIED &&
            hs_text_equal(history->events.items[i].detail, name))
            return true;
    return hs_text_equal(history->entry.name, name);
}

/* The head knows such an entry only by its published name. */
static tracked *take_nameless(replay *all, const hs_entry *entry)
{
    for (size_t i = 0; i < all->nameless.count; i++) {
        tracked *one = all->nameless.items[i];
        if (one->history.status == HS_ENTRY_LEFT && has_had_name(&one->history, entry->name))
            return one;
    }
    return start_tracking(all, entry->kind, entry->name);
}

/* What a record finds stale and has not removed, under its current names. */
static hs_profile list_leaving(hs_arena *arena, const hs_record *record)
{
    hs_profile leaving = {arena};
    for (size_t i = 0; i < record->gone.entries.count; i++) {
        hs_entry entry = record->gone.entries.items[i];
        hs_text cause = hs_origin_fact(entry.origin, HS_FACT_CAUSE);
        entry.name = hs_record_current_name(&entry);
        if (!hs_origin_fact(entry.origin, HS_FACT_LEFT).size && !stays_listed(cause) &&
            !hs_text_is(cause, HS_CAUSE_CARRIED))
            hs_profile_add(&leaving, entry);
    }
    hs_profile_seal(&leaving);
    return leaving;
}

static void replay_reference(replay *all, const hs_record *head)
{
    hs_profile leaving = list_leaving(all->arena, head);
    for (size_t i = 0; i < head->reference.entries.count; i++) {
        const hs_entry *entry = &head->reference.entries.items[i];
        hs_text name = hs_record_current_name(entry);
        take_name_back(all, entry, name);
        tracked *one = name.size ? track(all, entry, name) : take_nameless(all, entry);
        bool is_leaving = !name.size || hs_profile_find(&leaving, entry->kind, name);
        one->history.entry.flags = entry->flags;
        one->history.status = is_leaving ? HS_ENTRY_LEAVING : HS_ENTRY_LISTED;
        if (!hs_text_equal(entry->name, one->history.entry.name))
            one->history.listed_as = entry->name;
        if (is_leaving && one->stale_point)
            add_stale(all, one);
        add_origin(all, one, entry->origin);
    }
}

static void replay_pending(replay *all, const hs_record *head)
{
    for (size_t i = 0; i < head->pending.entries.count; i++) {
        hs_entry entry = head->pending.entries.items[i];
        const tracked *listed = *slot_of(all, entry.kind, entry.name);
        bool is_listed = listed && listed->history.status != HS_ENTRY_LEFT;
        uint8_t flags = entry.flags;
        entry.flags = is_listed ? listed->history.entry.flags : flags;
        tracked *one = track(all, &entry, entry.name);
        one->history.status = is_listed ? one->history.status : HS_ENTRY_PENDING;
        one->history.pending_flags = flags & ~entry.flags;
        if (!is_listed || (one->history.pending_flags & HS_HOT))
            add_origin(all, one, entry.origin);
    }
}

static int history_order(const void *left, const void *right)
{
    const hs_entry_history *a = left, *b = right;
    int order = hs_text_compare(a->entry.name, b->entry.name);
    order = order ? order : HS_ORDER(a->entry.kind, b->entry.kind);
    order = order ? order : HS_ORDER(a->status, b->status);
    /* Two that had one name in turn, and both left. */
    return order || !a->events.count || !b->events.count
               ? order
               : HS_ORDER(a->events.items[a->events.count - 1].point,
                          b->events.items[b->events.count - 1].point);
}

bool hs_entry_histories_read(hs_entry_histories *out, hs_timeline *timeline, hs_error *error)
{
    hs_arena *arena = timeline->target.arena;
    replay all = {arena, timeline, .names = {{arena}, {arena}}, .details = {arena},
                  .given_up = {arena}};
    if (!replay_timeline(&all, error))
        return false;
    replay_reference(&all, timeline->head);
    replay_pending(&all, timeline->head);
    *out = (hs_entry_histories){0};
    for (size_t i = 0; i < all.entries.count; i++)
        HS_PUSH(arena, out, all.entries.items[i]->history);
    HS_SORT(out, history_order);
    return true;
}

const char *hs_event_name(hs_event_kind kind)
{
    static const char *const names[] = {"seen", "entered", "carried", "stale", "left"};
    return names[kind];
}

const char *hs_entry_status_name(hs_entry_status status)
{
    static const char *const names[] = {"listed", "pending", "leaving", "left"};
    return names[status];
}
