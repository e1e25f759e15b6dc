#include "commands/report/rows.h"

#include "base/sort.h"
#include "commands/explain/aliases.h"
#include "engine/decision.h"
#include "store/change_list.h"

typedef struct joining {
    hs_arena *arena;
    uint32_t point;
    const hs_entry_histories *histories; /* after the last run */
    hs_aliases aliases;                  /* empty until they are needed */
    /* Of the run at hand: */
    bool is_last, compiles, follows, is_measured;
    hs_change_list changes;
    bool *is_taken; /* by history */
    hs_run_rows *out;
} joining;

static bool is_removed(const hs_changed *line)
{
    return line->cause.size && !hs_cause_keeps_listed(line->cause);
}

static hs_entry_status status_of(const joining *join, const hs_changed *line)
{
    if (is_removed(line))
        return join->compiles ? HS_ENTRY_LEFT : HS_ENTRY_LEAVING;
    if (line->listed_as.size || join->compiles)
        return HS_ENTRY_LISTED;
    return join->follows ? HS_ENTRY_RECORDED : HS_ENTRY_PENDING;
}

static bool happens_here(const joining *join, const hs_events *events, hs_event_kind kind)
{
    for (size_t i = 0; i < events->count; i++)
        if (events->items[i].kind == kind && events->items[i].point == join->point)
            return true;
    return false;
}

static bool had_left_before(const joining *join, const hs_entry_history *history)
{
    return history->status == HS_ENTRY_LEFT && !happens_here(join, &history->events, HS_EVENT_LEFT);
}

/* Several entries can have had one name. 0 if the line cannot be about this one. */
static int rate(const joining *join, const hs_entry_history *history, const hs_changed *line)
{
    hs_entry_status status = status_of(join, line);
    bool has_name = hs_text_equal(history->entry.name, line->entry.name);
    bool has_left = history->status == HS_ENTRY_LEFT;
    if (history->entry.kind != line->entry.kind || had_left_before(join, history))
        return 0;
    if (!join->is_last)
        return 1 + has_name + 2 * hs_events_have_former_name(&history->events, line->listed_as);
    if ((has_left && status != HS_ENTRY_LEFT) || (!has_name && history->status != status) ||
        (!has_name && !is_removed(line)))
        return 0;
    return 1 + has_name + 2 * hs_text_equal(history->listed_as, line->listed_as) +
           4 * (history->status == status);
}

/* NULL if no history is left for the line. */
static const hs_entry_history *take_history(joining *join, const hs_changed *line)
{
    const hs_entry_history *all = join->histories->items, *best = NULL;
    if (!join->aliases.count) {
        for (size_t i = 0; i < join->histories->count; i++)
            hs_aliases_add(&join->aliases, join->arena, (hs_alias){all[i].entry.name, i},
                           &all[i].events);
        HS_SORT_TEXTS(&join->aliases);
    }
    hs_aliases candidates = hs_aliases_find(&join->aliases, line->entry.name);
    int best_rating = 0;
    for (size_t i = 0; i < candidates.count; i++) {
        size_t position = candidates.items[i].position;
        int rating = join->is_taken[position] ? 0 : rate(join, &all[position], line);
        best = rating > best_rating ? &all[position] : best;
        best_rating = HS_MAX(best_rating, rating);
    }
    if (best)
        join->is_taken[best - all] = true;
    return best;
}

/* Whether an event at this revision had happened by the time that the entry was in that state. */
static bool had_happened(const hs_event *event, const hs_entry_history *then, hs_text cause)
{
    switch (event->kind) {
    case HS_EVENT_ENTERED:
        return then->status != HS_ENTRY_PENDING && then->status != HS_ENTRY_RECORDED &&
               !(then->pending_flags & HS_HOT);
    case HS_EVENT_CARRIED:
        return !hs_text_equal(event->detail, then->entry.name);
    case HS_EVENT_STALE:
        return cause.size;
    case HS_EVENT_LEFT:
        return then->status == HS_ENTRY_LEFT;
    default:
        return true;
    }
}

/* The entry as its line has it, with the events of `later` up to then. That may be NULL. */
static hs_entry_history history_of_line(const joining *join, const hs_changed *line,
                                        const hs_entry_history *later)
{
    hs_entry_history then = {line->entry, status_of(join, line)};
    if (!join->compiles && line->listed_as.size) {
        then.entry.flags = line->listed_flags;
        then.pending_flags = join->follows ? 0 : line->entry.flags & ~line->listed_flags;
        if (!hs_text_equal(line->listed_as, line->entry.name))
            then.listed_as = line->listed_as;
    }
    then.events = later ? later->events : (hs_events){0};
    for (const hs_event *last; then.events.count; then.events.count--) {
        last = &then.events.items[then.events.count - 1];
        if (last->point != join->point || had_happened(last, &then, line->cause))
            break;
    }
    return then;
}

static void add_changed(joining *join, const hs_changed *line)
{
    const hs_entry_history *found = take_history(join, line);
    hs_row row = {found && join->is_last ? *found : history_of_line(join, line, found), true,
                  line->counted};
    row.history.entry.code_bytes = line->entry.code_bytes;
    row.history.entry.is_unbound = line->entry.is_unbound;
    HS_PUSH(join->arena, &join->out->rows, row);
}

/* A record notes what is unbound in its last build, and a run with no app takes all on trust. */
static void add_unchanged(joining *join, hs_entry_history history)
{
    bool is_new = join->changes.is_first && history.status == HS_ENTRY_LISTED;
    bool counts = is_new && hs_entry_counts(&history.entry);
    history.entry.is_unbound &= join->is_measured && !counts;
    HS_PUSH(join->arena, &join->out->rows, (hs_row){history, is_new, counts ? HS_COUNTED_NEW : 0});
}

/* A list that the run has left, less the entries that have a line. */
static hs_profile list_unchanged(const joining *join, const hs_profile *published)
{
    hs_profile changed = {join->arena}, unchanged = {join->arena};
    for (size_t i = 0; i < join->changes.lines.count; i++) {
        const hs_changed *line = &join->changes.lines.items[i];
        hs_entry entry = line->entry;
        entry.name = join->compiles ? entry.name : line->listed_as;
        if (!join->compiles || !is_removed(line))
            hs_profile_add(&changed, entry);
    }
    hs_profile_seal(&changed);
    for (hs_pairing pair = {.a = published, .b = &changed}; hs_pairing_next(&pair);)
        if (!pair.in_b)
            hs_profile_add(&unchanged, *pair.in_a);
    return unchanged;
}

/* The list that a compile found, from the one that it left. */
static hs_profile undo_compile(const joining *join, const hs_profile *published)
{
    if (join->changes.is_first)
        return (hs_profile){join->arena};
    hs_profile before = list_unchanged(join, published);
    for (size_t i = 0; i < join->changes.lines.count; i++) {
        const hs_changed *line = &join->changes.lines.items[i];
        if (line->listed_as.size)
            hs_profile_add(&before, (hs_entry){line->listed_as, .kind = line->entry.kind,
                                               .flags = line->listed_flags,
                                               .code_bytes = line->entry.code_bytes});
    }
    hs_profile_seal(&before);
    return before;
}

static void add_rows(joining *join, const hs_profile *published)
{
    for (size_t i = 0; i < join->changes.lines.count; i++)
        add_changed(join, &join->changes.lines.items[i]);
    hs_profile unchanged = join->is_last ? (hs_profile){0} : list_unchanged(join, published);
    for (size_t i = 0; i < unchanged.entries.count; i++) {
        const hs_entry *entry = &unchanged.entries.items[i];
        hs_changed line = {*entry, entry->name, entry->flags};
        add_unchanged(join, history_of_line(join, &line, take_history(join, &line)));
    }
    for (size_t i = 0; i < join->histories->count; i++)
        if (!join->is_taken[i] &&
            (join->is_last || had_left_before(join, &join->histories->items[i])))
            add_unchanged(join, join->histories->items[i]);
}

/* For a run that has no change list. The page says so where the result is not the run's numbers. */
static void infer_change(const joining *join, hs_row *row)
{
    const hs_entry_history *history = &row->history;
    const hs_events *events = &history->events;
    bool leaves = join->compiles
                      ? history->status == HS_ENTRY_LEFT && !had_left_before(join, history)
                      : history->status == HS_ENTRY_LEAVING;
    bool is_new = join->compiles ? happens_here(join, events, HS_EVENT_ENTERED)
                                 : history->status == HS_ENTRY_PENDING;
    bool is_carried =
        join->compiles ? happens_here(join, events, HS_EVENT_CARRIED) : history->listed_as.size;
    uint8_t change = leaves       ? HS_COUNTED_LEAVING
                     : is_new     ? HS_COUNTED_NEW
                     : is_carried ? HS_COUNTED_CARRIED
                                  : 0;
    row->has_changed = change || history->pending_flags;
    row->counted = hs_entry_counts(&history->entry)  ? change
                   : history->pending_flags & HS_HOT ? HS_COUNTED_NEW
                                                     : 0;
}

bool hs_rows_of_record(hs_run_rows **out, const hs_record *record, uint32_t point,
                       const hs_entry_histories *histories, hs_error *error)
{
    hs_arena *arena = record->reference.arena;
    size_t count = HS_MAX(record->runs.count, 1);
    joining join = {arena, point, histories};
    hs_profile published = record->reference;
    *out = HS_NEW(arena, hs_run_rows, count);
    for (size_t i = count; i-- > 0;) {
        const hs_run *run = record->runs.count ? &record->runs.items[i] : &(hs_run){0};
        const hs_decision *decision = hs_decision_from_json(arena, run->decision);
        join.is_last = i + 1 == count;
        if (!join.is_last && !(run[0].changes.data && run[1].changes.data))
            break;
        if (!join.is_last && join.compiles)
            published = undo_compile(&join, &published);
        if (!hs_change_list_read(&join.changes, arena, record, run, error))
            return false;
        join.compiles = hs_decision_compiles(decision);
        join.follows = decision->follows;
        join.is_measured = decision->is_measured;
        join.is_taken = HS_NEW(arena, bool, histories->count);
        join.out = &(*out)[i];
        join.out->is_known = true;
        HS_RESERVE(arena, &join.out->rows, histories->count);
        add_rows(&join, &published);
        for (size_t r = 0; !run->changes.data && r < join.out->rows.count; r++)
            infer_change(&join, &join.out->rows.items[r]);
    }
    return true;
}
