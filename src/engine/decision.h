/* The decision of one run of `update`. schemas/decision.schema.json explains its fields. */
#ifndef HS_ENGINE_DECISION_H
#define HS_ENGINE_DECISION_H

#include "engine/groups.h"
#include "store/sources.h"

enum { HS_DECISION_SCHEMA = 1 };

#define HS_VERDICT_COMPILE "compile"
#define HS_VERDICT_SKIP "skip"

#define HS_INPUT_READ "read"
#define HS_INPUT_MERGED_BEFORE "merged-before"
#define HS_INPUT_SKIPPED "skipped"

typedef struct hs_decision_input {
    const char *name, *format, *digest;
    const char *status; /* one of HS_INPUT_... */
    uint64_t methods, classes;
} hs_decision_input;

/* Its text is UTF-8. One that was read may come from anyone, so print its text escaped. It may also
 * come from a later release with more words, so those are strings and not enums. */
typedef struct hs_decision {
    const char *target, *runtime;
    const char *revision, *base; /* each may be NULL */
    hs_placements adopted;       /* the records taken in besides the nearest */
    hs_placements left_behind;
    bool follows;        /* --merge follow */
    const char *verdict; /* one of HS_VERDICT_... */
    const char *reason;  /* as hs_reason_name spells it */
    hs_change changes[HS_KIND_COUNT];
    uint64_t thresholds[HS_KIND_COUNT];
    uint64_t startup_rules; /* in the startup list after the run; 0 if there is none */
    bool is_measured;
    uint64_t code_bytes; /* if so, of the methods that a compile would list */
    json_t *effect;      /* of this run alone; may be NULL */
    hs_groups packages;  /* where most of the new methods are */
    json_t *app;         /* as the runtime describes it */
    uint64_t input_count, skipped_count;
    HS_LIST(hs_decision_input) inputs; /* the first of them */
    json_t *source;                    /* what it was read from; NULL for a new one */
} hs_decision;

bool hs_decision_compiles(const hs_decision *decision);

/* As decision.json and a record have it. It belongs to the arena. A decision that was read gives
 * its source again, so keys that this release does not know are kept. */
json_t *hs_decision_to_json(hs_arena *arena, const hs_decision *decision);
/* A copy for an export, which also lists the records that this export takes in or leaves, and
 * counts the startup rules that it writes. */
const hs_decision *hs_decision_for_export(hs_arena *arena, const hs_decision *decision,
                                          const hs_placements *adopted,
                                          const hs_placements *left_behind, uint64_t startup_rules);
/* Sets `key` to a list of placements, unless there are none. The other reads such a list. */
void hs_placements_to_json(json_t *object, const char *key, const hs_placements *placements);
hs_placements hs_placements_from_json(hs_arena *arena, const json_t *object, const char *key);
/* Never fails: what is missing or of another type is empty or 0. The result points into `json`. */
const hs_decision *hs_decision_from_json(hs_arena *arena, json_t *json);
/* That of the record's last run. NULL for no record, or one with no run. */
const hs_decision *hs_decision_of_record(hs_arena *arena, const hs_record *record);

#endif
