#include "store/latest.h"

#include "base/sort.h"
#include "store/lineage.h"
#include "store/tree.h"

typedef struct dated {
    hs_counters at;
    const char *revision;
} dated;

static int sequence_order(const void *left, const void *right)
{
    const dated *a = left, *b = right;
    return a->at.sequence != b->at.sequence ? HS_ORDER(a->at.sequence, b->at.sequence)
                                            : HS_ORDER(a->at.written, b->at.written);
}

static int latest_first(const void *left, const void *right)
{
    const dated *a = left, *b = right;
    return a->at.written != b->at.written     ? HS_ORDER(b->at.written, a->at.written)
           : a->at.sequence != b->at.sequence ? HS_ORDER(b->at.sequence, a->at.sequence)
                                              : strcmp(b->revision, a->revision);
}

/* The notes spare reading most records. One with a time that was never given out is damaged. */
static bool date_by_notes(dated *records, const hs_strings *revisions, hs_store *store,
                          const char *target, hs_error *error)
{
    hs_arena *scratch = hs_arena_new();
    hs_lineage lineage = hs_lineage_new(scratch);
    hs_counters highest;
    bool done = hs_lineage_load(&lineage, store, target, error) &&
                hs_store_load_counters(&highest, store, target, error);
    for (size_t i = 0, at; done && i < lineage.notes.count; i++) {
        const hs_run_note *run = lineage.notes.items[i];
        HS_BISECT(at, 0, revisions->count, strcmp(revisions->items[at], run->revision) < 0);
        if (at < revisions->count && strcmp(revisions->items[at], run->revision) == 0 &&
            run->written > records[at].at.written && run->written <= highest.written)
            records[at].at = (hs_counters){run->sequence, run->written};
    }
    hs_arena_free(scratch);
    return done;
}

bool hs_store_load_latest(hs_strings *out, hs_store *store, const char *target, hs_error *error)
{
    if (!hs_store_load_revisions(out, store, target, error))
        return false;
    dated *records = HS_NEW(store->arena, dated, out->count);
    if (out->count && !date_by_notes(records, out, store, target, error))
        return false;
    for (size_t i = 0; i < out->count; i++) {
        records[i].revision = out->items[i];
        if (!records[i].at.written &&
            !hs_store_load_counters_of(&records[i].at, store, target, out->items[i], error))
            return false;
    }
    /* A record with no time was written after those with lower sequence numbers. */
    hs_sort(records, out->count, sizeof *records, sequence_order);
    for (uint64_t i = 0, written = 0; i < out->count; i++) {
        written = HS_MAX(written, records[i].at.written);
        records[i].at.written = records[i].at.written ? records[i].at.written : written;
    }
    hs_sort(records, out->count, sizeof *records, latest_first);
    for (size_t i = 0; i < out->count; i++)
        out->items[i] = records[i].revision;
    return true;
}
