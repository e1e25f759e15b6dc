/* Whether to compile again, from counts alone. */
#ifndef HS_PROFILE_VERDICT_H
#define HS_PROFILE_VERDICT_H

#include "profile/profile.h"

typedef struct hs_threshold {
    uint32_t minimum;
    uint32_t percent; /* of the reference */
} hs_threshold;

/* ART 13's, and the percentage of Android 15, which suits a recording that is made anew. */
enum {
    HS_MIN_NEW_METHODS = 100,
    HS_MIN_NEW_CLASSES = 50,
    HS_MIN_NEW_PERCENT = 20,
    HS_FOLLOW_PERCENT = 2
};

/* How the hot methods, or the classes, compare with the reference. */
typedef struct hs_change {
    uint64_t reference; /* the lost ones included */
    uint64_t added;
    uint64_t lost;
    uint64_t dropped;   /* still in the app, but not in the recording that is followed */
    uint64_t carried;   /* still in the app, but not under the name that the list has */
    uint64_t expired;   /* still in the app, but held by no profile for too long */
    uint64_t unmatched; /* fresh entries, hot or not, dropped because the app lacks them */
    uint64_t unbound;   /* entries that stay listed though the shrunk app lacks them */
} hs_change;

/* How many of the reference's a compile would no longer count. */
static inline uint64_t hs_change_leaving(const hs_change *change)
{
    return change->lost + change->dropped + change->expired;
}

/* All that a verdict depends on. */
typedef struct hs_verdict_input {
    hs_change changes[HS_KIND_COUNT];
    hs_threshold thresholds[HS_KIND_COUNT];
    bool has_reference;
    bool is_forced;
    bool is_translated; /* the list has names that are no longer used, however few it has */
} hs_verdict_input;

/* In the order in which they are tried. */
typedef enum hs_reason {
    HS_REASON_FORCED,
    HS_REASON_EMPTY,
    HS_REASON_FIRST_PROFILE,
    HS_REASON_NEW_METHODS,
    HS_REASON_NEW_CLASSES,
    HS_REASON_STALE,
    HS_REASON_SMALL_DELTA,
} hs_reason;

/* How many new or stale entries of one kind it takes to compile. */
uint64_t hs_verdict_threshold(const hs_verdict_input *input, hs_kind kind);
hs_reason hs_verdict_decide(const hs_verdict_input *input);
bool hs_reason_compiles(hs_reason reason);
/* As decision.json spells it. */
const char *hs_reason_name(hs_reason reason);

#endif
