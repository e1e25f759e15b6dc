/* Joins the trails of what was renamed or removed with what a record holds. */
#include "commands/explain/entry_history.h"

#include "base/sort.h"
#include "commands/explain/aliases.h"

typedef struct joining {
    hs_arena *arena;
    hs_event_maker maker;
    hs_past *past;
    const hs_trails *trails;
    uint32_t *positions; /* for each trail, that of its history; HS_NONE until it has one */
    hs_aliases nameless;
    hs_entry_histories all;
    /* Neighbours mostly have one origin and no other past. */
    const hs_origin *last_origin;
    hs_events last_events;
} joining;

static uint32_t *position_of(const joining *join, const hs_trail *trail)
{
    return &join->positions[trail - join->trails->items];
}

/* Valid until the next call. `trail` may be NULL. */
static hs_entry_history *add_history(joining *join, const hs_trail *trail, const hs_entry *entry,
                                     hs_text name)
{
    hs_entry_history history = {{name, .kind = entry->kind, .flags = entry->flags,
                                 .is_unbound = entry->is_unbound, .code_bytes = entry->code_bytes},
                                HS_ENTRY_LEFT,
                                .part_of = hs_origin_part_of(entry->origin)};
    if (trail) {
        *position_of(join, trail) = (uint32_t)join->all.count;
        history.events = trail->events;
    }
    HS_PUSH(join->arena, &join->all, history);
    return &join->all.items[join->all.count - 1];
}

static void add_origin(joining *join, hs_events *events, const hs_origin *origin)
{
    if (events->count) {
        hs_events_add_origin(events, &join->maker, origin);
        return;
    }
    if (origin != join->last_origin) {
        join->last_events = (hs_events){0};
        hs_events_add_origin(&join->last_events, &join->maker, join->last_origin = origin);
    }
    *events = join->last_events;
}

static const hs_trail *if_free(const joining *join, const hs_trail *trail)
{
    return trail && *position_of(join, trail) == HS_NONE ? trail : NULL;
}

/* An entry that has a name which it had given up was reverted, and has been listed all along. */
static hs_entry_history *add_named(joining *join, const hs_entry *entry, hs_text name,
                                   bool is_leaving)
{
    const hs_trail *named = hs_past_find(join->past, join->trails, entry->kind, name);
    const hs_trail *reverted =
        named ? NULL : if_free(join, hs_past_find_given_up(join->past, join->trails, entry, name));
    /* After a merge, the list may have it under its old name and under its new one. */
    hs_entry_history *history = named && !if_free(join, named)
                                    ? &join->all.items[*position_of(join, named)]
                                    : add_history(join, named ? named : reverted, entry, name);
    if (reverted)
        hs_events_undo_loss(&history->events, &join->maker);
    if (named && named->stale_point && is_leaving)
        hs_events_add(&history->events, &join->maker, named->stale);
    return history;
}

/* The record knows such an entry only by its published name. */
static hs_entry_history *add_nameless(joining *join, const hs_entry *entry)
{
    const hs_trail *trail =
        if_free(join, hs_past_find_given_up(join->past, join->trails, entry, entry->name));
    hs_aliases candidates = hs_aliases_find(&join->nameless, entry->name);
    for (size_t i = 0; !trail && i < candidates.count; i++)
        trail = if_free(join, &join->trails->items[candidates.items[i].position]);
    return add_history(join, trail, entry, trail ? trail->name : entry->name);
}

static void add_pending_flags(joining *join, hs_entry_history *listed, const hs_entry *pending)
{
    listed->pending_flags = pending->flags & ~listed->entry.flags;
    if (listed->pending_flags & HS_HOT)
        add_origin(join, &listed->events, pending->origin);
}

static void add_entries(joining *join, const hs_record *record)
{
    hs_profile stale = hs_record_list_stale(record);
    const hs_entry *all_pending = record->pending.entries.items;
    bool *is_listed = HS_NEW(join->arena, bool, record->pending.entries.count);
    for (size_t i = 0; i < record->reference.entries.count; i++) {
        const hs_entry *entry = &record->reference.entries.items[i];
        hs_text name = hs_record_current_name(entry);
        const hs_entry *loss = hs_profile_find(&stale, entry->kind, name);
        const hs_entry *pending = hs_profile_find(&record->pending, entry->kind, name);
        bool is_leaving =
            !name.size ||
            (loss && !hs_cause_keeps_listed(hs_origin_fact(loss->origin, HS_FACT_CAUSE)));
        hs_entry_history *history =
            name.size ? add_named(join, entry, name, is_leaving) : add_nameless(join, entry);
        history->status = is_leaving ? HS_ENTRY_LEAVING : HS_ENTRY_LISTED;
        if (!hs_text_equal(entry->name, history->entry.name))
            history->listed_as = entry->name;
        add_origin(join, &history->events, entry->origin);
        if (pending) {
            is_listed[pending - all_pending] = true;
            add_pending_flags(join, history, pending);
        }
    }
    for (size_t i = 0; i < record->pending.entries.count; i++) {
        if (is_listed[i])
            continue;
        hs_entry_history *history = add_named(join, &all_pending[i], all_pending[i].name, false);
        history->status = HS_ENTRY_PENDING;
        add_origin(join, &history->events, all_pending[i].origin);
    }
}

hs_entry_histories hs_entry_histories_at(hs_timeline *timeline, hs_past *past,
                                         const hs_trails *trails, const hs_record *record)
{
    hs_arena *arena = record->reference.arena;
    joining join = {arena, {timeline, {arena}}, past, trails, hs_names_none(arena, trails->count)};
    for (size_t i = 0; i < trails->count; i++)
        if (trails->items[i].is_nameless)
            hs_aliases_add(&join.nameless, arena, (hs_alias){trails->items[i].name, i},
                           &trails->items[i].events);
    HS_SORT_TEXTS(&join.nameless);
    HS_RESERVE(arena, &join.all, record->reference.entries.count + record->pending.entries.count);
    add_entries(&join, record);
    for (size_t i = 0; i < trails->count; i++) {
        const hs_trail *trail = &trails->items[i];
        if (trail->name.data && if_free(&join, trail))
            add_history(&join, trail, &(hs_entry){.kind = trail->kind, .flags = trail->flags},
                        trail->name);
    }
    return join.all;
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
    hs_past *past = hs_past_new(timeline);
    for (uint32_t point = 0; point < timeline->length; point++) {
        hs_arena *scratch = hs_arena_new();
        hs_record *record;
        bool is_read =
            hs_timeline_read(&record, scratch, timeline, point, HS_RECORD_CHANGES, error);
        if (is_read)
            hs_past_replay(past, record, point);
        hs_arena_free(scratch);
        if (!is_read)
            return false;
    }
    *out = hs_entry_histories_at(timeline, past, hs_past_unite_heads(past), timeline->head);
    HS_SORT(out, history_order);
    return true;
}

const char *hs_entry_status_name(hs_entry_status status)
{
    static const char *const names[] = {"listed", "pending", "leaving", "left", "recorded"};
    return names[status];
}
