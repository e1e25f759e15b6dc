/* An ART profile as its file has it: indices into dex files that are known by key and checksum. */
#ifndef HS_FORMATS_ART_PROFILE_H
#define HS_FORMATS_ART_PROFILE_H

#include "base/bits.h"
#include "profile/profile.h"

/* The value is the number in the file. */
typedef enum hs_art_version {
    HS_ART_001 = 1,
    HS_ART_005 = 5,
    HS_ART_009 = 9,
    HS_ART_010 = 10,
    HS_ART_012 = 12, /* boot */
    HS_ART_015 = 15,
    HS_ART_016 = 16, /* boot */
} hs_art_version;

enum {
    HS_ART_ROWS = 16,           /* one for each flag; the first three are H, S and P */
    HS_ART_NO_TYPE = 0xffff,    /* type indices and extra descriptors stay below this */
    HS_ART_FOREIGN_SHIFT = 16,  /* see hs_art_cache */
    HS_ART_MOST_DEXES = 0xfffe, /* from 015 on */
    HS_ART_MOST_KEY_BYTES = 1024,
};

typedef struct hs_art_cache {
    uint16_t method, pc;
    uint8_t state; /* an hs_cache_state */
    uint8_t receiver_count;
    /* In ascending order, and numbered like `classes`. Before 015, a type of another dex file has
     * that file's position plus one in the bits from HS_ART_FOREIGN_SHIFT up. */
    uint32_t receivers[HS_MAX_RECEIVERS];
} hs_art_cache;

typedef struct hs_art_dex {
    hs_text key; /* with its annotation */
    uint32_t checksum;
    uint32_t type_count;          /* 0 before 015 */
    uint32_t method_count;        /* 0 before 009 */
    hs_bits methods[HS_ART_ROWS]; /* row N has the methods with the flag 1 << N */
    /* Type indices. Those from type_count on are extra descriptors. Version 001 has class_def
     * indices instead. */
    hs_bits classes;
    hs_bits no_preload; /* classes that the zygote must not initialise, numbered the same way */
    HS_LIST(hs_art_cache) caches; /* once settled: by method and pc, one for each */
    size_t settled_count;
} hs_art_dex;

/* The sections of its file that were skipped. No writer can keep them, since they may hold indices
 * that have changed. */
typedef struct hs_art_unknown_sections {
    uint32_t count, first_type;
} hs_art_unknown_sections;

typedef struct hs_art_profile {
    hs_arena *arena;
    hs_art_version version;
    HS_LIST(hs_art_dex) dexes; /* in order of first appearance, as are the extra descriptors */
    hs_names keys;             /* numbered as `dexes` */
    hs_names extras;
    hs_art_unknown_sections unknown;
} hs_art_profile;

hs_art_profile hs_art_profile_new(hs_arena *arena, hs_art_version version);

/* Gives the position of the entry with `like`'s key, and adds the entry if it is new. Fails if the
 * existing entry has another checksum or other counts. Adding invalidates pointers to entries. */
bool hs_art_add_dex(uint32_t *out, hs_art_profile *profile, const hs_art_dex *like,
                    hs_error *error);
/* The entry with only the counts that `version` stores, and its key as that version spells it. */
hs_art_dex hs_art_dex_in(hs_arena *arena, hs_art_dex dex, hs_art_version version);
void hs_art_add_method(hs_art_dex *dex, hs_arena *arena, uint32_t method, unsigned flags);
/* The index for a type that `dex` has no id for, or HS_NONE if there is no room for one. */
uint32_t hs_art_add_extra(hs_art_profile *profile, const hs_art_dex *dex, hs_text descriptor);
/* HS_NONE is a receiver that cannot be named: the cache then has missing types. */
void hs_art_cache_add_receiver(hs_art_cache *cache, uint32_t receiver);
/* Settles the profile: sorts the caches, and unites those of one call site. Call it after adding
 * any. */
void hs_art_settle(hs_art_profile *profile);

/* Both are of one version, 015 or 016. Copies what it takes; call hs_art_settle after the last.
 * As in ART, `from`'s classes not to preload are not taken. */
bool hs_art_unite(hs_art_profile *into, const hs_art_profile *from, hs_error *error);
/* Adds `from`'s methods alone. */
void hs_art_unite_methods(hs_art_dex *into, hs_arena *arena, const hs_art_dex *from);
/* Adds a cache, and settles now and then, so that memory does not grow with repeats. */
void hs_art_add_cache(hs_art_dex *dex, hs_arena *arena, const hs_art_cache *cache);

unsigned hs_art_flags_of(const hs_art_dex *dex, uint32_t method);
/* The union of all its methods' flags. */
unsigned hs_art_flags_used(const hs_art_dex *dex);
/* The methods that have any of `flags`. */
hs_bits hs_art_methods_with(hs_arena *arena, const hs_art_dex *dex, unsigned flags);
/* The settled caches of one method; they start at *out. */
size_t hs_art_caches_of(const hs_art_cache **out, const hs_art_dex *dex, uint32_t method);
hs_profile_size hs_art_measure_dex(const hs_art_dex *dex);
hs_profile_size hs_art_measure(const hs_art_profile *profile);
size_t hs_art_count_no_preload(const hs_art_profile *profile);

/* `base.apk` for `base.apk:com.example`. Before 009 a colon does not start an annotation. */
hs_text hs_art_key_without_annotation(hs_text key);

#endif
