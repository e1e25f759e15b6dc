/* What is kept of one target at one revision, and its files. docs/store.md has the format. */
#ifndef HS_STORE_RECORD_H
#define HS_STORE_RECORD_H

#include "base/json.h"
#include "profile/profile.h"

enum { HS_RECORD_FORMAT = 2, HS_MAX_MERGED = 20000, HS_MAX_CHANGE_LISTS = 16 };

typedef struct hs_run {
    const char *digest; /* a hash of the inputs and settings */
    json_t *decision;   /* as decision.json had it */
    hs_bytes changes;   /* its change list; with no data if it has none, as in a summary */
} hs_run;

/* A list under its published names, and the entries that wait to join it. */
typedef struct hs_listing {
    hs_profile reference, pending;
} hs_listing;

/* The fresh profiles that a target last followed. */
typedef struct hs_followed {
    const char *digest;   /* NULL if there are none */
    const char *revision; /* the last at which they were followed */
    uint64_t unknown;     /* how many of their entries that build did not know */
    bool has_carried;     /* entries have been carried since they were first followed */
    hs_strings traces;    /* those that have added to them since: each a revision and an input, as
                             origins have them, with a space between */
} hs_followed;

/* Everything in it belongs to the arena of its profiles. */
typedef struct hs_record {
    const char *target, *revision;
    const char *runtime;
    uint64_t sequence;    /* higher for a later write of the target; the store sets it */
    uint64_t written;     /* when, in milliseconds since 1970; 0 if unknown. The store sets it */
    json_t *build;        /* the runtime's notes on the app; may be NULL */
    json_t *receipt;      /* the last run's notes on its outputs; may be NULL */
    HS_LIST(hs_run) runs; /* oldest first */
    hs_strings lineage;   /* for each run that noted it, a line on what it was built on */
    const char *note;     /* the same for a new run, until the store has dated it; or NULL */
    hs_profile reference; /* under the names that were published: see hs_record_current */
    hs_profile pending;   /* under the names of its build */
    hs_listing startup;   /* the same two for the startup list; empty if the target has none */
    hs_followed followed;
    /* The entries that were removed at this revision, or will be at the next compile, each with its
     * cause. */
    hs_profile gone;
    hs_strings merged; /* digests of the binary profiles merged here and before, oldest first */
    hs_bytes encoded_reference; /* empty, unless the store has written `reference` out ahead */
    hs_bytes outline; /* a summary of the build's code, in the runtime's format; may be empty */
    hs_arena *outline_arena; /* a child with only the outline that was read; may be NULL */
} hs_record;

typedef HS_LIST(hs_record *) hs_records;

/* How much of a record to read. */
typedef enum hs_record_depth {
    HS_RECORD_SUMMARY, /* without the profiles and `merged`: quick */
    HS_RECORD_CHANGES, /* the summary, `gone` and the change lists */
    HS_RECORD_WHOLE,
} hs_record_depth;

hs_record *hs_record_new(hs_arena *arena, const char *target, const char *revision);
/* NULL if there is none. */
const hs_run *hs_record_find_run(const hs_record *record, const char *digest);
/* The decision of its last run, or NULL if it has no run. */
json_t *hs_record_decision(const hs_record *record);
/* Whether it has no entry, listed or pending. If so, `runtime` is only the default. */
bool hs_record_is_empty(const hs_record *record);
/* Numbers the entries of the reference, pending and the two startup lists, one list after another.
 * NULL after the last. */
static inline hs_entry *hs_record_entry_at(const hs_record *record, uint64_t index)
{
    const hs_profile *lists[] = {&record->reference, &record->pending, &record->startup.reference,
                                 &record->startup.pending};
    for (size_t i = 0; i < HS_COUNT(lists); index -= lists[i++]->entries.count)
        if (index < lists[i]->entries.count)
            return &lists[i]->entries.items[index];
    return NULL;
}

/* "the record of TARGET at REVISION", for messages. */
const char *hs_record_name(hs_arena *arena, const hs_record *record);
/* Appends the digest unless it is there, and forgets the oldest once there are too many. */
void hs_record_note_merged(hs_record *record, const char *digest);
bool hs_record_has_merged(const hs_record *record, const char *digest);

/* A skip does not change the published names, so a reference entry also has a current name: its
 * name in the record's build. The current name is empty if the published one may now stand for
 * other code. */
hs_text hs_record_current_name(const hs_entry *entry);
/* Whether the current name is another than the published one, or empty. */
static inline bool hs_record_is_renamed(const hs_entry *entry)
{
    return hs_origin_fact(entry->origin, HS_FACT_NOW).size > 0;
}
void hs_record_rename(hs_entry *entry, hs_arena *arena, hs_text current_name);
/* A copy of a reference under the current names, without the entries that have none. */
hs_profile hs_record_current(const hs_profile *reference);
/* The entries that it found stale and still lists, under their current names, with their causes. */
hs_profile hs_record_list_stale(const hs_record *record);
/* Those of them that the last build lacked. */
hs_profile hs_record_list_lost(const hs_record *record);
/* Leaves it its runs alone, for a record whose recording a later one has replaced. */
void hs_record_forget_entries(hs_record *record);

/* Unites the references, the pending entries that are not in the reference, the runs and the
 * digests. The records must share an arena. Fails if their runtimes differ. If each published name
 * has the same current name in both, the union is associative, commutative and idempotent, both for
 * the reference and for the reference and pending together. If a name has two current names, both
 * are kept. */
bool hs_record_unite(hs_record *into, const hs_record *from, hs_error *error);
/* The same for two records of one revision. The later recording that either followed replaces the
 * other's entries. */
bool hs_record_reconcile(hs_record *into, const hs_record *from, hs_error *error);
/* Whether `later` is `earlier` after further runs. */
bool hs_record_continues(const hs_record *later, const hs_record *earlier);

#endif
