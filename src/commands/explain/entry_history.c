/* Replays what each record says has gone, oldest first, and ends with what the head holds. */
#include "commands/explain/entry_history.h"

#include "engine/decision.h"

typedef struct draft {
    hs_story story;
    size_t life_start;   /* the events before it are of an earlier time in the list */
    hs_event stale;      /* the first of an unbroken run of records that found it stale */
    uint32_t stale_stop; /* the last of them, plus 1; 0 for none */
} draft;

typedef HS_LIST(draft *) draft_list;

typedef struct replay {
    hs_arena *arena;
    hs_trail *trail;
    draft_list drafts;
    draft_list nameless; /* lost and still listed, with a name that other code may take */
    hs_names names[HS_KIND_COUNT];
    draft_list bearers[HS_KIND_COUNT]; /* who has a name now, by its number; may be NULL */
    hs_names details;
} replay;

static hs_text intern(hs_names *names, hs_text text)
{
    uint32_t number = hs_names_add_copy(names, text);
    return names->texts.items[number];
}

/* Valid until the next call. */
static draft **bearer_of(replay *all, hs_kind kind, hs_text name)
{
    uint32_t number = hs_names_add_copy(&all->names[kind], name);
    while (number >= all->bearers[kind].count)
        HS_PUSH(all->arena, &all->bearers[kind], NULL);
    return &all->bearers[kind].items[number];
}

static draft *new_draft(replay *all, uint8_t kind, hs_text name)
{
    draft *one = HS_NEW(all->arena, draft, 1);
    one->story = (hs_story){{name, .kind = kind}, HS_STANDING_LEFT};
    HS_PUSH(all->arena, &all->drafts, one);
    return one;
}

static draft *draft_of(replay *all, const hs_entry *entry, hs_text name)
{
    draft **bearer = bearer_of(all, entry->kind, name);
    if (!*bearer)
        *bearer = new_draft(all, entry->kind, intern(&all->names[entry->kind], name));
    (*bearer)->story.entry.flags = entry->flags;
    return *bearer;
}

/* Pruning takes the old records, so a stop off the trail comes before those on it. */
static bool is_older(const hs_trail *trail, const hs_event *a, const hs_event *b)
{
    if (a->stop == b->stop)
        return a->kind < b->kind;
    return b->stop < trail->length && (a->stop >= trail->length || a->stop < b->stop);
}

/* Puts an event at `at`, or after those that are known to be older. Returns the place after it. */
static size_t insert(replay *all, draft *one, size_t at, hs_event event)
{
    HS_PUSH(all->arena, &one->story.events, event);
    hs_event *events = one->story.events.items;
    size_t last = one->story.events.count - 1;
    while (at < last && is_older(all->trail, &events[at], &event))
        at++;
    memmove(events + at + 1, events + at, (last - at) * sizeof *events);
    events[at] = event;
    return at + 1;
}

static bool has_event(const draft *one, hs_event event)
{
    for (size_t i = 0; i < one->story.events.count; i++)
        if (one->story.events.items[i].kind == event.kind &&
            one->story.events.items[i].stop == event.stop)
            return true;
    return false;
}

static void add_origin(replay *all, draft *one, const hs_origin *origin)
{
    hs_text seen = hs_origin_fact(origin, HS_FACT_SEEN);
    hs_text entered = hs_origin_fact(origin, HS_FACT_ENTERED);
    hs_text held = hs_origin_fact(origin, HS_FACT_HELD);
    size_t at = one->life_start;
    if (seen.size) {
        hs_event event = {HS_EVENT_SEEN, hs_trail_find(all->trail, seen),
                          intern(&all->details, hs_origin_fact(origin, HS_FACT_INPUT))};
        if (!hs_text_number(&event.holders, hs_text_cut(&held, '/'), 10) ||
            !hs_text_number(&event.profiles, held, 10))
            event.holders = event.profiles = 0;
        if (!has_event(one, event))
            at = insert(all, one, at, event);
    }
    if (entered.size) {
        hs_event event = {HS_EVENT_ENTERED, hs_trail_find(all->trail, entered)};
        if (!has_event(one, event))
            insert(all, one, at, event);
    }
}

static void add_stale(replay *all, draft *one)
{
    if (!has_event(one, one->stale))
        insert(all, one, one->life_start, one->stale);
}

static void leave(replay *all, draft *one, uint32_t stop, hs_text cause)
{
    HS_PUSH(all->arena, &one->story.events, (hs_event){HS_EVENT_LEFT, stop, cause});
    one->life_start = one->story.events.count;
    one->stale_stop = 0;
}

static void replay_loss(replay *all, draft *one, const hs_origin *origin, uint32_t stop)
{
    hs_text cause = intern(&all->details, hs_origin_fact(origin, HS_FACT_CAUSE));
    bool was_stale = stop > 0 && one->stale_stop == stop && hs_text_equal(one->stale.detail, cause);
    if (hs_origin_fact(origin, HS_FACT_LEFT).size) {
        if (was_stale)
            add_stale(all, one);
        add_origin(all, one, origin);
        leave(all, one, stop, cause);
        return;
    }
    if (!was_stale)
        one->stale = (hs_event){HS_EVENT_STALE, stop, cause};
    one->stale_stop = stop + 1;
    if (hs_text_is(cause, HS_CAUSE_SHRUNK))
        add_stale(all, one);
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
static void replay_record(replay *all, const hs_record *record, uint32_t stop)
{
    draft_list renamed = {0};
    if (has_compiled(record)) {
        for (size_t i = 0; i < all->nameless.count; i++)
            leave(all, all->nameless.items[i], stop, HS_TEXT(HS_CAUSE_LOST));
        all->nameless.count = 0;
    }
    for (size_t i = 0; i < record->gone.entries.count; i++) {
        const hs_entry *entry = &record->gone.entries.items[i];
        hs_text now = hs_record_current_name(entry);
        draft *one = draft_of(all, entry, entry->name);
        bool keeps_name = hs_text_equal(now, entry->name);
        if (!keeps_name)
            *bearer_of(all, entry->kind, entry->name) = NULL;
        if (!keeps_name && now.size) {
            HS_PUSH(all->arena, &one->story.events,
                    (hs_event){HS_EVENT_CARRIED, stop, one->story.entry.name});
            one->story.entry.name = intern(&all->names[entry->kind], now);
            HS_PUSH(record->gone.arena, &renamed, one);
        }
        if (!hs_text_is(hs_origin_fact(entry->origin, HS_FACT_CAUSE), HS_CAUSE_CARRIED))
            replay_loss(all, one, entry->origin, stop);
        if (!now.size && one->stale_stop) {
            add_stale(all, one);
            add_origin(all, one, entry->origin);
            HS_PUSH(all->arena, &all->nameless, one);
        }
    }
    for (size_t i = 0; i < renamed.count; i++) {
        const hs_entry *entry = &renamed.items[i]->story.entry;
        *bearer_of(all, entry->kind, entry->name) = renamed.items[i];
    }
}

static bool replay_trail(replay *all, hs_error *error)
{
    const hs_target *target = &all->trail->target;
    bool is_read = true;
    for (uint32_t stop = 0; stop < all->trail->length && is_read; stop++) {
        hs_arena *scratch = hs_arena_new();
        hs_record *record;
        is_read =
            hs_store_read_into(&record, scratch, target->store, target->settings->target,
                               all->trail->stops.items[stop].revision, HS_RECORD_CHANGES, error);
        if (is_read && record)
            replay_record(all, record, stop);
        hs_arena_free(scratch);
    }
    return is_read;
}

static bool has_had_name(const hs_story *story, hs_text name)
{
    for (size_t i = 0; i < story->events.count; i++)
        if (story->events.items[i].kind == HS_EVENT_CARRIED &&
            hs_text_equal(story->events.items[i].detail, name))
            return true;
    return hs_text_equal(story->entry.name, name);
}

/* The head knows such an entry only by its published name. */
static draft *take_nameless(replay *all, const hs_entry *entry)
{
    for (size_t i = 0; i < all->nameless.count; i++) {
        draft *one = all->nameless.items[i];
        if (one->story.standing == HS_STANDING_LEFT && has_had_name(&one->story, entry->name))
            return one;
    }
    return new_draft(all, entry->kind, entry->name);
}

/* What a record finds stale and has not removed, under its current names. */
static hs_profile list_leaving(hs_arena *arena, const hs_record *record)
{
    hs_profile leaving = {arena};
    for (size_t i = 0; i < record->gone.entries.count; i++) {
        hs_entry entry = record->gone.entries.items[i];
        hs_text cause = hs_origin_fact(entry.origin, HS_FACT_CAUSE);
        entry.name = hs_record_current_name(&entry);
        if (!hs_origin_fact(entry.origin, HS_FACT_LEFT).size &&
            !hs_text_is(cause, HS_CAUSE_SHRUNK) && !hs_text_is(cause, HS_CAUSE_CARRIED))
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
        draft *one = name.size ? draft_of(all, entry, name) : take_nameless(all, entry);
        bool is_leaving = !name.size || hs_profile_find(&leaving, entry->kind, name);
        one->story.entry.flags = entry->flags;
        one->story.standing = is_leaving ? HS_STANDING_LEAVING : HS_STANDING_LISTED;
        if (!hs_text_equal(entry->name, one->story.entry.name))
            one->story.listed_as = entry->name;
        if (is_leaving && one->stale_stop)
            add_stale(all, one);
        add_origin(all, one, entry->origin);
    }
}

static void replay_pending(replay *all, const hs_record *head)
{
    for (size_t i = 0; i < head->pending.entries.count; i++) {
        hs_entry entry = head->pending.entries.items[i];
        const draft *listed = *bearer_of(all, entry.kind, entry.name);
        bool is_listed = listed && listed->story.standing != HS_STANDING_LEFT;
        uint8_t flags = entry.flags;
        entry.flags = is_listed ? listed->story.entry.flags : flags;
        draft *one = draft_of(all, &entry, entry.name);
        one->story.standing = is_listed ? one->story.standing : HS_STANDING_PENDING;
        one->story.pending_flags = flags & ~entry.flags;
        if (!is_listed || (one->story.pending_flags & HS_HOT))
            add_origin(all, one, entry.origin);
    }
}

static int story_order(const void *left, const void *right)
{
    const hs_story *a = left, *b = right;
    int order = hs_text_compare(a->entry.name, b->entry.name);
    order = order ? order : HS_ORDER(a->entry.kind, b->entry.kind);
    order = order ? order : HS_ORDER(a->standing, b->standing);
    /* Two that had one name in turn, and both left. */
    return order || !a->events.count || !b->events.count
               ? order
               : HS_ORDER(a->events.items[a->events.count - 1].stop,
                          b->events.items[b->events.count - 1].stop);
}

bool hs_stories_read(hs_stories *out, hs_trail *trail, hs_error *error)
{
    hs_arena *arena = trail->target.arena;
    replay all = {arena, trail, .names = {{arena}, {arena}}, .details = {arena}};
    if (!replay_trail(&all, error))
        return false;
    replay_reference(&all, trail->head);
    replay_pending(&all, trail->head);
    *out = (hs_stories){0};
    for (size_t i = 0; i < all.drafts.count; i++)
        HS_PUSH(arena, out, all.drafts.items[i]->story);
    HS_SORT(out, story_order);
    return true;
}

const char *hs_event_name(hs_event_kind kind)
{
    static const char *const names[] = {"seen", "entered", "carried", "stale", "left"};
    return names[kind];
}

const char *hs_standing_name(hs_standing standing)
{
    static const char *const names[] = {"listed", "pending", "leaving", "left"};
    return names[standing];
}
