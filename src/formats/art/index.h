/* Building a binary profile from names, in any dialect. */
#ifndef HS_FORMATS_ART_INDEX_H
#define HS_FORMATS_ART_INDEX_H

#include "formats/art/find.h"
#include "formats/art/profile.h"
#include "formats/art/text.h"

typedef struct hs_art_indexer {
    hs_art_finder find;
    hs_art_profile all;
    uint32_t *entries;  /* by position in the app: the entry that has no annotation, or HS_NONE */
    hs_bits used;       /* the entries that the result lists */
    hs_text annotation; /* of what is being added; may be empty */
    hs_buffer key;
} hs_art_indexer;

hs_art_indexer hs_art_indexer_new(hs_arena *arena, hs_symbols *symbols, hs_art_version version,
                                  hs_dialect dialect);
/* A settled profile, with the keys of its version. */
hs_art_profile hs_art_indexer_finish(hs_art_indexer *index);

/* Adds one of the app's dex files to the result, and returns its entry. Returns NULL if another
 * file has its key, or if the annotation is too long. */
hs_art_dex *hs_art_indexer_entry(hs_art_indexer *index, uint32_t position);

/* False if it added nothing. */
bool hs_art_index_class(hs_art_indexer *index, hs_text name);
/* Returns the method's entry, as hs_art_indexer_entry does. */
hs_art_dex *hs_art_index_method(hs_art_indexer *index, hs_dex_ref method, unsigned flags);
/* A receiver's number in a cache of the dex file at `position`, or HS_NONE. */
uint32_t hs_art_index_receiver(hs_art_indexer *index, uint32_t position, hs_text name);

/* Adds a rule that has no wildcard. Returns why it added nothing, or NULL. Only profman's dialect
 * takes the inline caches. */
const char *hs_art_index_rule(hs_art_indexer *index, const hs_rule *rule);

/* A line that is invalid, matches nothing or was added only in part, or a pattern that has not been
 * expanded yet. */
typedef struct hs_art_leftover {
    hs_text text;
    size_t number;
    const char *cause; /* from hs_art_index_rule */
} hs_art_leftover;

typedef struct hs_art_leftovers {
    HS_LIST(hs_art_leftover) lines; /* in order */
    size_t done_count;              /* how many other rules were added */
} hs_art_leftovers;

/* Adds the exact rules of a file that has just been opened, on all cores. Prints nothing. */
bool hs_art_index_lines(hs_art_leftovers *out, hs_art_indexer *index, const hs_lines *lines,
                        hs_error *error);
/* Adds what the patterns match among all classes and method ids. Adds one to *idle_count for each
 * pattern that matches nothing. */
bool hs_art_index_patterns(size_t *idle_count, hs_art_indexer *index, const hs_rule_lines *patterns,
                           hs_error *error);

#endif
