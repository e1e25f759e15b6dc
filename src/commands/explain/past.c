#include "commands/explain/past.h"

#include "engine/decision.h"

enum { LONGEST_CHAIN = 256 };

/* The trails after one point, by the number of their key. */
typedef struct branch {
    hs_arena *arena; /* NULL once no later point needs it */
    hs_trails trails;
    uint32_t users; /* the later points that have yet to start from it, and the head */
} branch;

struct hs_past {
    hs_event_maker maker;
    /* An entry's kind and name. One that has given the name up also has its origin in its key. */
    hs_names keys;
    hs_buffer key;
    branch *branches; /* by point, and one more for the head */
    size_t count;
};

/* One record's changes on their way into one branch. */
typedef struct step {
    hs_past *past;
    branch *branch;
    const hs_profile *gone;
    uint32_t point, parent;
    bool is_merge;
} step;

static void release(branch *one)
{
    if (one->arena)
        hs_arena_free(one->arena);
    *one = (branch){0};
}

static void release_all(void *resource)
{
    const hs_past *past = resource;
    for (size_t i = 0; i < past->count; i++)
        release(&past->branches[i]);
}

hs_past *hs_past_new(hs_timeline *timeline)
{
    hs_arena *arena = timeline->target.arena;
    hs_past *past = HS_NEW(arena, hs_past, 1);
    *past = (hs_past){{timeline, {arena}},
                      {arena},
                      {arena},
                      HS_NEW(arena, branch, timeline->length + 1),
                      timeline->length + 1};
    for (size_t point = 0; point < past->count; point++) {
        const hs_points *parents =
            point < timeline->length ? &timeline->points.items[point].parents : &timeline->heads;
        for (size_t i = 0; i < parents->count; i++)
            past->branches[parents->items[i]].users++;
    }
    hs_arena_defer(arena, release_all, past);
    return past;
}

/* Valid until the next call. */
static hs_text key_of(hs_past *past, hs_kind kind, hs_text name)
{
    past->key.size = 0;
    hs_buffer_char(&past->key, (char)kind);
    hs_buffer_text(&past->key, name);
    return hs_buffer_view(&past->key);
}

static hs_text given_up_key_of(hs_past *past, const hs_entry *entry, hs_text name)
{
    key_of(past, entry->kind, name);
    hs_buffer_char(&past->key, '\n');
    hs_buffer_line(&past->key, hs_origin_fact(entry->origin, HS_FACT_SEEN));
    hs_buffer_text(&past->key, hs_origin_fact(entry->origin, HS_FACT_ENTERED));
    return hs_buffer_view(&past->key);
}

static hs_trail *find(const hs_past *past, const hs_trails *trails, hs_text key)
{
    uint32_t number = hs_names_find(&past->keys, key);
    return number < trails->count && trails->items[number].name.data ? &trails->items[number]
                                                                     : NULL;
}

const hs_trail *hs_past_find(hs_past *past, const hs_trails *trails, hs_kind kind, hs_text name)
{
    return find(past, trails, key_of(past, kind, name));
}

const hs_trail *hs_past_find_given_up(hs_past *past, const hs_trails *trails, const hs_entry *entry,
                                      hs_text name)
{
    return find(past, trails, given_up_key_of(past, entry, name));
}

static hs_trail *slot_at(branch *one, size_t number)
{
    while (number >= one->trails.count)
        HS_PUSH(one->arena, &one->trails, (hs_trail){0});
    return &one->trails.items[number];
}

static void put(const step *at, hs_text key, hs_trail trail)
{
    *slot_at(at->branch, hs_names_add_copy(&at->past->keys, key)) = trail;
}

/* Takes an entry's trail out of the branch. One whose code was reverted has had its name again. */
static hs_trail take(const step *at, const hs_entry *entry)
{
    hs_past *past = at->past;
    const hs_trails *trails = &at->branch->trails;
    hs_trail *named = find(past, trails, key_of(past, entry->kind, entry->name));
    hs_trail *found = named ? named : find(past, trails, given_up_key_of(past, entry, entry->name));
    hs_trail trail =
        found ? *found : (hs_trail){hs_events_keep_text(&past->maker, entry->name), entry->kind};
    if (found && !named) {
        hs_events_undo_loss(&trail.events, &past->maker);
        trail.is_nameless = false;
        trail.stale_point = 0;
    }
    if (found)
        *found = (hs_trail){0};
    trail.flags = entry->flags;
    return trail;
}

static void leave(const step *at, hs_trail *trail, hs_text cause)
{
    hs_events_append(&trail->events, &at->past->maker, (hs_event){HS_EVENT_LEFT, at->point, cause});
    trail->is_nameless = false;
    trail->stale_point = 0;
}

static void replay_loss(const step *at, hs_trail *trail, const hs_origin *origin)
{
    hs_event_maker *maker = &at->past->maker;
    hs_text cause = hs_events_keep_text(maker, hs_origin_fact(origin, HS_FACT_CAUSE));
    bool was_stale = trail->stale_point && trail->stale_point == at->parent + 1 &&
                     hs_text_equal(trail->stale.detail, cause);
    if (hs_origin_fact(origin, HS_FACT_LEFT).size) {
        if (was_stale)
            hs_events_add(&trail->events, maker, trail->stale);
        hs_events_add_origin(&trail->events, maker, origin);
        leave(at, trail, cause);
        return;
    }
    if (!was_stale)
        trail->stale = (hs_event){HS_EVENT_STALE, at->point, cause};
    trail->stale_point = at->point + 1;
    if (hs_cause_keeps_listed(cause))
        hs_events_add(&trail->events, maker, trail->stale);
}

/* A record that unites several lists the renames of each, so this branch may have had some of them.
 * It has had one if the new name's holder came from the old name, and is not about to move on. */
static bool has_had(const step *at, const hs_entry *entry)
{
    const hs_trails *trails = &at->branch->trails;
    for (size_t length = 0; entry && length < LONGEST_CHAIN; length++) {
        hs_text now = hs_record_current_name(entry);
        if (!now.size)
            return at->is_merge && hs_past_find_given_up(at->past, trails, entry, entry->name);
        if (hs_text_equal(now, entry->name))
            return length > 0;
        const hs_trail *holder = hs_past_find(at->past, trails, entry->kind, now);
        if (!holder || hs_events_have_left(&holder->events) ||
            !hs_events_have_former_name(&holder->events, entry->name))
            return false;
        entry = hs_profile_find(at->gone, entry->kind, now);
    }
    return !entry;
}

/* A renamed entry is added to `renamed`, and not yet to the branch. */
static void replay_entry(const step *at, hs_trails *renamed, const hs_entry *entry)
{
    hs_event_maker *maker = &at->past->maker;
    hs_text now = hs_record_current_name(entry);
    hs_trail trail = take(at, entry);
    bool keeps_name = hs_text_equal(now, entry->name);
    if (!keeps_name && now.size) {
        hs_events_append(&trail.events, maker, (hs_event){HS_EVENT_CARRIED, at->point, trail.name});
        trail.name = hs_events_keep_text(maker, now);
    }
    if (!hs_text_is(hs_origin_fact(entry->origin, HS_FACT_CAUSE), HS_CAUSE_CARRIED))
        replay_loss(at, &trail, entry->origin);
    if (!now.size && trail.stale_point) {
        hs_events_add(&trail.events, maker, trail.stale);
        hs_events_add_origin(&trail.events, maker, entry->origin);
        trail.is_nameless = true;
    }
    if (!now.size)
        put(at, given_up_key_of(at->past, entry, entry->name), trail);
    else if (keeps_name)
        put(at, key_of(at->past, entry->kind, now), trail);
    else
        HS_PUSH(at->gone->arena, renamed, trail);
}

/* An entry that had the name and has left keeps its story, under a key of its own. */
static void give_name(const step *at, const hs_trail *trail)
{
    hs_past *past = at->past;
    const hs_trail *holder = hs_past_find(past, &at->branch->trails, trail->kind, trail->name);
    if (holder && hs_events_have_left(&holder->events)) {
        hs_buffer_format(&past->key, "\n%u", holder->events.items[holder->events.count - 1].point);
        put(at, hs_buffer_view(&past->key), *holder);
    }
    put(at, key_of(past, trail->kind, trail->name), *trail);
}

static bool has_compiled(const hs_record *record)
{
    for (size_t i = 0; i < record->runs.count; i++)
        if (hs_json_is(record->runs.items[i].decision, "verdict", HS_VERDICT_COMPILE))
            return true;
    return false;
}

/* Renumbered lambdas take one another's names, so all names are given up before any is taken. */
static void replay_record(step at, const hs_record *record)
{
    hs_trails *trails = &at.branch->trails, renamed = {0};
    size_t count = record->gone.entries.count;
    bool *is_known = HS_NEW(record->gone.arena, bool, count);
    at.gone = &record->gone;
    for (size_t i = 0; i < count; i++)
        is_known[i] = has_had(&at, &at.gone->entries.items[i]);
    for (size_t i = has_compiled(record) ? 0 : trails->count; i < trails->count; i++)
        if (trails->items[i].is_nameless)
            leave(&at, &trails->items[i], HS_TEXT(HS_CAUSE_LOST));
    for (size_t i = 0; i < count; i++)
        if (!is_known[i])
            replay_entry(&at, &renamed, &at.gone->entries.items[i]);
    for (size_t i = 0; i < renamed.count; i++)
        give_name(&at, &renamed.items[i]);
}

static uint32_t last_change_of(const hs_trail *trail)
{
    if (trail->stale_point)
        return trail->stale.point;
    return trail->events.count ? trail->events.items[trail->events.count - 1].point : UINT32_MAX;
}

/* Of two trails with one key, the longer one stays, or else that of the branch which changed it. */
static void unite(branch *into, const branch *from)
{
    for (size_t i = 0; i < from->trails.count; i++) {
        const hs_trail *theirs = &from->trails.items[i];
        hs_trail *ours = slot_at(into, i);
        int order = HS_ORDER(theirs->events.count, ours->events.count);
        order = order ? order : HS_ORDER(last_change_of(ours), last_change_of(theirs));
        if (theirs->name.data && (!ours->name.data || order > 0))
            *ours = *theirs;
    }
}

/* The last user of a branch takes it over, so a history with no merges copies nothing. */
static branch start_from(branch *parent)
{
    branch own = *parent;
    if (--parent->users == 0) {
        *parent = (branch){0};
        return own;
    }
    own = (branch){hs_arena_new()};
    unite(&own, parent);
    return own;
}

static const hs_trails *replay(hs_past *past, const hs_record *record, uint32_t point,
                               const hs_points *parents)
{
    branch *result = &past->branches[point];
    for (size_t i = 0; i < HS_MAX(parents->count, 1); i++) {
        uint32_t parent = parents->count ? parents->items[i] : HS_NONE;
        branch one =
            parents->count ? start_from(&past->branches[parent]) : (branch){hs_arena_new()};
        if (record)
            replay_record((step){past, &one, NULL, point, parent, parents->count > 1}, record);
        if (i == 0) {
            *result = (branch){one.arena, one.trails, result->users};
        } else {
            unite(result, &one);
            release(&one);
        }
    }
    return &result->trails;
}

const hs_trails *hs_past_replay(hs_past *past, const hs_record *record, uint32_t point)
{
    return replay(past, record, point, &past->maker.timeline->points.items[point].parents);
}

const hs_trails *hs_past_unite_heads(hs_past *past)
{
    const hs_timeline *timeline = past->maker.timeline;
    return replay(past, NULL, (uint32_t)timeline->length, &timeline->heads);
}
