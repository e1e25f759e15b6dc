/* How many profiles of a fleet hold each entry. Counts add up in any order and grouping. */
#ifndef HS_PROFILE_TALLY_H
#define HS_PROFILE_TALLY_H

#include "profile/profile.h"

typedef struct hs_holders {
    uint64_t any;
    uint64_t with_flag[HS_FLAG_COUNT]; /* hot, startup, post-startup */
} hs_holders;

typedef struct hs_tally {
    hs_arena *arena;
    uint64_t profiles;
    uint32_t source; /* the caller's number for the file being counted */
    /* Nothing but the tally is wanted. So the profile that is read beside it may lack the entries
     * of which the counts say everything. */
    bool is_the_result;
    hs_names names[HS_KIND_COUNT];
    HS_LIST(struct hs_tally_row) rows[HS_KIND_COUNT]; /* by a name's number */
    HS_LIST(hs_holders) added[HS_KIND_COUNT];         /* the same, as far as tallies were added */
    uint32_t turn; /* numbers the profile being counted among those counted one by one, from 1 */
} hs_tally;

typedef struct hs_held {
    uint32_t number;
    unsigned flags;
} hs_held;

typedef HS_LIST(hs_held) hs_held_list;

hs_tally *hs_tally_new(hs_arena *arena);
/* As hs_names_reserve. */
void hs_tally_reserve(hs_tally *tally, hs_kind kind, size_t count);
/* The number of a name, which is copied if it is new. */
uint32_t hs_tally_number(hs_tally *tally, hs_kind kind, hs_text name);

/* Notes that the profile being counted holds these entries, and empties the list. Saying so twice
 * counts once. */
void hs_tally_hold(hs_tally *tally, hs_kind kind, hs_held_list *list);
/* Holds the entries of `rest` too, and ends the profile being counted. */
void hs_tally_end_profile(hs_tally *tally, const hs_profile *rest);

/* Between profiles. The caller adds to `profiles`. */
void hs_tally_add_holders(hs_tally *tally, hs_kind kind, hs_text name, hs_holders holders);
void hs_tally_add(hs_tally *into, const hs_tally *from);
hs_holders hs_tally_holders_of(const hs_tally *tally, hs_kind kind, uint32_t number);
hs_holders hs_tally_holders(const hs_tally *tally, const hs_entry *entry);
/* The first source that held the entry as hot, or else at all. 0 if none did. */
uint32_t hs_tally_source(const hs_tally *tally, const hs_entry *entry);

typedef struct hs_counted {
    hs_text name;
    hs_kind kind;
    uint32_t number;
} hs_counted;

typedef HS_LIST(hs_counted) hs_counted_list;

/* All that it has counted, in the order of a profile. */
hs_counted_list hs_tally_list(hs_arena *arena, const hs_tally *tally);

/* Keeps the entries and flags that at least `percent` of the profiles hold. A method that is held
 * widely enough, under no one flag, keeps its most common ones. */
void hs_tally_choose(hs_profile *profile, const hs_tally *tally, uint32_t percent);

#endif
