/* The one model: methods and classes by source name. It knows no runtime's spelling of a name.
 * Union is associative, commutative and idempotent, so no result depends on the order of inputs. */
#ifndef HS_PROFILE_PROFILE_H
#define HS_PROFILE_PROFILE_H

#include "base/buffer.h"
#include "profile/cache.h"
#include "profile/origin.h"

typedef enum hs_kind { HS_METHOD, HS_CLASS, HS_KIND_COUNT } hs_kind;

/* The bits are ART's. */
enum { HS_HOT = 1, HS_STARTUP = 2, HS_POST_STARTUP = 4, HS_ALL_FLAGS = 7, HS_FLAG_COUNT = 3 };

/* What binding to the present build found. In a union the later one wins. */
typedef enum hs_presence {
    HS_UNCHECKED, /* no app was given that could define it; taken on trust */
    HS_ABSENT,    /* the app does not define it: it is gone */
    HS_UNLISTED,  /* the app does not define it, but a shrinker may have removed it */
    HS_SHRUNK,    /* the same, and the shrinker's mapping knows its class */
    HS_BOUND,     /* the app defines it */
} hs_presence;

typedef struct hs_entry {
    hs_text name;
    const hs_caches *caches; /* only on hot methods */
    uint8_t kind;            /* an hs_kind */
    uint8_t flags;           /* of a method; never 0 */
    uint8_t presence;        /* an hs_presence; not stored */
    bool was_bound;          /* whether the app defined it at the last compile */
    uint32_t age;            /* the updates since a fresh profile held it, while expiry is on */
    const hs_origin *origin; /* NULL outside a record */
    uint16_t lags[HS_FLAG_COUNT]; /* how much older than the entry each of its flags is */
    bool has_app_numbers; /* a recording had it, so any number in its name is the shrunk app's */
    /* What a record notes of it in the last build that had it. No decision depends on these. */
    bool is_unbound;
    uint32_t code_bytes; /* of its instructions; 0 if it was never measured */
    uint32_t place;      /* where binding found it, in the runtime's terms, or 0; not stored */
} hs_entry;

/* Entries are sorted by name and unique, except between hs_profile_add and hs_profile_seal. */
typedef struct hs_profile {
    hs_arena *arena; /* the only field to set at first */
    HS_LIST(hs_entry) entries;
} hs_profile;

typedef struct hs_profile_size {
    size_t methods, hot_methods, classes, caches;
} hs_profile_size;

/* The order of a profile's entries, for hs_sort. */
int hs_entry_order(const void *left, const void *right);
/* These two take entries of one name. `known` may be NULL. */
void hs_entry_unite(hs_entry *into, hs_arena *arena, const hs_entry *from);
bool hs_entry_adds_to(const hs_entry *entry, const hs_entry *known);

/* Borrows the entry's name and caches. A method with no flags says nothing, and is left out. */
static inline void hs_profile_add(hs_profile *profile, hs_entry entry)
{
    if (!(entry.flags & HS_HOT))
        entry.caches = NULL;
    if (entry.kind == HS_CLASS || entry.flags)
        HS_PUSH(profile->arena, &profile->entries, entry);
}

void hs_profile_seal(hs_profile *profile);

/* NULL if there is none. */
const hs_entry *hs_profile_find(const hs_profile *profile, hs_kind kind, hs_text name);
/* The same for the kind and name of another profile's entry. */
static inline const hs_entry *hs_profile_find_like(const hs_profile *profile, const hs_entry *like)
{
    return hs_profile_find(profile, like->kind, like->name);
}

/* The same as hs_profile_find, and quicker for names that are mostly asked for in order. */
typedef struct hs_seeker {
    const hs_profile *profile; /* the only field to set at first */
    size_t at;                 /* where the last search ended */
} hs_seeker;
const hs_entry *hs_seeker_find(hs_seeker *seeker, hs_kind kind, hs_text name);

hs_profile_size hs_profile_measure(const hs_profile *profile);
/* Enough bytes for nearly any profile as text, with a line for each entry. */
size_t hs_profile_guess_text_size(const hs_profile *profile);

/* A profile whose entries can be changed without changing those of `profile`. Names are shared. */
hs_profile hs_profile_clone(hs_arena *arena, const hs_profile *profile);
/* The same, less the entries that are HS_ABSENT. */
hs_profile hs_profile_without_absent(hs_arena *arena, const hs_profile *profile);
void hs_profile_mark_recorded(hs_profile *profile);
/* Empties a profile that shares its list with no other, and gives that back early. Names stay. */
void hs_profile_release(hs_profile *profile);
/* Copies what is new if the arenas differ, so that `from`'s can then be freed. */
void hs_profile_unite(hs_profile *into, const hs_profile *from);
/* The same, and empties `from`, whose list must be its own. An empty `into` takes it over. */
void hs_profile_take(hs_profile *into, hs_profile *from);
/* Counts one more update: the entries and flags that `held` has are new again, and the others get
 * older. */
void hs_profile_age(hs_profile *profile, const hs_profile *held);
/* Removes the entries and flags that have reached the age of `limit`. */
void hs_profile_expire(hs_profile *profile, uint32_t limit);
/* The entries of `a` that would add a name, a flag or a receiver to `b`, or bind one of its
 * entries. Names are shared. */
hs_profile hs_profile_subtract(hs_arena *arena, const hs_profile *a, const hs_profile *b);

/* Steps through two profiles side by side, in order. Set only `a` and `b` at first. */
typedef struct hs_pairing {
    const hs_profile *a, *b;
    const hs_entry *in_a, *in_b; /* the entries of one name; NULL for a side that lacks it */
    size_t next_a, next_b;
} hs_pairing;
bool hs_pairing_next(hs_pairing *pairing);

/* For a loop over entries whose names may lie all over a file: has the processor fetch a later one.
 */
static inline void hs_entry_fetch_ahead(const hs_entry *entry, const hs_entry *end)
{
    enum { AHEAD = 8, CACHE_LINE = 64, LINES = 3 };
    for (size_t i = 0; end - entry > AHEAD && i < LINES; i++)
        __builtin_prefetch(hs_text_from(entry[AHEAD].name, i * CACHE_LINE).data);
}

/* Whether the thresholds count it: a class, or a hot method. False for NULL. */
static inline bool hs_entry_counts(const hs_entry *entry)
{
    return entry && (entry->kind == HS_CLASS || (entry->flags & HS_HOT));
}

/* `bit` is 0 for hot, 1 for startup and 2 for post-startup. */
static inline uint64_t hs_entry_flag_age(const hs_entry *entry, unsigned bit)
{
    return (uint64_t)entry->age + entry->lags[bit];
}
/* No flag is younger than its entry, so set the entry's age first. */
void hs_entry_set_flag_age(hs_entry *entry, unsigned bit, uint64_t age);

/* Whether the app defines it, or is trusted to. */
static inline bool hs_entry_is_in_build(const hs_entry *entry)
{
    return entry->presence == HS_BOUND || entry->presence == HS_UNCHECKED;
}

/* Whether a shrunk app lacks it, so that it stays listed. */
static inline bool hs_entry_is_shrunk_away(const hs_entry *entry)
{
    return entry->presence == HS_SHRUNK || entry->presence == HS_UNLISTED;
}

/* Flags as letters, in the order HSP. */
const char *hs_flags_spell(unsigned flags);
/* Takes any run of those letters off the front of *text. */
uint8_t hs_flags_take(hs_text *text);

#endif
