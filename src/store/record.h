/* What is kept of one target at one revision, and its files. docs/store.md has the format. */
#ifndef HS_STORE_RECORD_H
#define HS_STORE_RECORD_H

#include "base/json.h"
#include "profile/profile.h"

enum { HS_RECORD_FORMAT = 1, HS_MAX_MERGED = 20000 };

typedef struct hs_run {
    const char *digest; /* of the inputs and settings */
    json_t *decision;   /* as decision.json had it */
} hs_run;

/* Everything in it belongs to the arena of its profiles. */
typedef struct hs_record {
    const char *target, *revision;
    const char *runtime;
    uint64_t sequence;    /* higher for a later write of the target; the store sets it */
    json_t *build;        /* what its runtime notes of the app; may be NULL */
    json_t *receipt;      /* what the last run notes of its outputs; may be NULL */
    HS_LIST(hs_run) runs; /* oldest first */
    hs_profile reference; /* under the names that were published: see hs_record_current */
    hs_profile pending;   /* under the names of its build */
    hs_profile gone;   /* what left at this revision, or goes at the next compile, with its cause */
    hs_strings merged; /* digests of the binary profiles merged here and before, oldest first */
    hs_bytes outline;  /* of its build's code, as its runtime writes it; may be empty */
} hs_record;

/* How much of a record to read. */
typedef enum hs_record_depth {
    HS_RECORD_SUMMARY, /* without the profiles and `merged`: quick */
    HS_RECORD_CHANGES, /* the summary, and `gone` */
    HS_RECORD_WHOLE,
} hs_record_depth;

hs_record *hs_record_new(hs_arena *arena, const char *target, const char *revision);
/* NULL if there is none. */
const hs_run *hs_record_find_run(const hs_record *record, const char *digest);
/* That of its last run; NULL if it has none. */
json_t *hs_record_decision(const hs_record *record);
/* Whether it has no entry, listed or pending. Its runtime is then only the default. */
bool hs_record_is_empty(const hs_record *record);
/* Appends the digest unless it is there, and forgets the oldest once there are too many. */
void hs_record_note_merged(hs_record *record, const char *digest);
bool hs_record_has_merged(const hs_record *record, const char *digest);

/* A skip leaves the published names as they are, so an entry of the reference also has a current
 * one: its name in the record's build. That is empty if the name may stand for other code now. */
hs_text hs_record_current_name(const hs_entry *entry);
void hs_record_rename(hs_entry *entry, hs_arena *arena, hs_text current_name);
/* A copy of the reference under the current names, less the entries that have none. */
hs_profile hs_record_current(const hs_record *record);

/* References together, pending together less the reference, and the runs and digests of both.
 * The records share an arena. Fails if their runtimes differ. It is associative, commutative and
 * idempotent in the reference, and in what the reference and pending hold together, as long as a
 * published name has the same current name in both. Otherwise no meaning of it is lost. */
bool hs_record_unite(hs_record *into, const hs_record *from, hs_error *error);
/* Whether `later` is what further runs have made of `earlier`. */
bool hs_record_continues(const hs_record *later, const hs_record *earlier);

#endif
