/* Where an entry came from, and why it left. No decision depends on any fact but the last and, in a
 * reference or a pending list, the cause. */
#ifndef HS_PROFILE_ORIGIN_H
#define HS_PROFILE_ORIGIN_H

#include "base/text.h"

typedef enum hs_fact {
    HS_FACT_ENTERED, /* the revision whose compile listed it; empty while it is pending */
    HS_FACT_SEEN,    /* the revision whose input brought it, or later made it hot */
    HS_FACT_INPUT,   /* that input's name */
    HS_FACT_HELD,    /* "3/10" if three of that run's ten profiles held it; empty for one input */
    HS_FACT_CAUSE,   /* why it goes; in a reference, what its code was: see engine/carry.c */
    HS_FACT_LEFT,    /* the revision at which it went; empty while it is still listed */
    HS_FACT_NOW,     /* its current name, if it was carried: see hs_record_current_name */
    HS_FACT_COUNT,
} hs_fact;

/* The values of HS_FACT_CAUSE. */
#define HS_CAUSE_LOST "lost"         /* the app no longer defines it */
#define HS_CAUSE_SHRUNK "shrunk"     /* the same, but a shrinker may be why, so it stays listed */
#define HS_CAUSE_COOLED "cooled"     /* it is no longer hot, and stays listed by its other flags */
#define HS_CAUSE_EXPIRED "expired"   /* no fresh profile has held it for too long */
#define HS_CAUSE_DROPPED "dropped"   /* the recording that is followed lacks it */
#define HS_CAUSE_EXCLUDED "excluded" /* the patterns leave it out */
#define HS_CAUSE_CARRIED "carried"   /* it goes on under another name */

/* The cause of a part starts with this, and then names the listed entry that its code came from. */
#define HS_CAUSE_PART_OF "part-of,"
/* No profile brings a part, so this is its HS_FACT_INPUT. */
#define HS_INPUT_OF_PARTS "the app's code"

/* Whether a compile keeps an entry that is stale for that cause. */
static inline bool hs_cause_keeps_listed(hs_text cause)
{
    return hs_text_is(cause, HS_CAUSE_SHRUNK) || hs_text_is(cause, HS_CAUSE_COOLED);
}

/* Never changed once an entry points to it, so entries share one. NULL has only empty facts. */
typedef struct hs_origin {
    hs_text facts[HS_FACT_COUNT];
} hs_origin;

static inline hs_text hs_origin_fact(const hs_origin *origin, hs_fact fact)
{
    return origin ? origin->facts[fact] : (hs_text){0};
}

/* Empty unless the entry is a part. */
static inline hs_text hs_origin_part_of(const hs_origin *origin)
{
    hs_text cause = hs_origin_fact(origin, HS_FACT_CAUSE);
    return hs_text_skip(&cause, HS_TEXT(HS_CAUSE_PART_OF)) ? cause : HS_TEXT("");
}

/* A new origin that differs in one fact. Texts are shared. */
const hs_origin *hs_origin_with(hs_arena *arena, const hs_origin *origin, hs_fact fact,
                                hs_text value);
const hs_origin *hs_origin_copy(hs_arena *arena, const hs_origin *origin);
/* The one that says more, whichever way round they are given. */
const hs_origin *hs_origin_choose(const hs_origin *a, const hs_origin *b);

#endif
