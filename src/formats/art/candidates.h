/* The classes and methods that patterns choose among, wherever they come from. */
#ifndef HS_FORMATS_ART_CANDIDATES_H
#define HS_FORMATS_ART_CANDIDATES_H

#include "formats/art/rule.h"
#include "formats/dex/app.h"

typedef struct hs_candidate_method {
    hs_text name;   /* empty until it is needed, if the method was added by its id */
    hs_text member; /* the part of that between the class and the parameters */
    hs_dex_ref id;  /* for its source's use */
    bool has_code;
    uint8_t flags; /* from the patterns that chose it */
} hs_candidate_method;

typedef HS_LIST(const hs_candidate_method *) hs_candidate_matches;

typedef struct hs_candidate {
    hs_text name;
    bool is_chosen, is_listed;
    size_t first_marks; /* in `marks`, once it is listed */
    HS_LIST(hs_candidate_method) methods;
} hs_candidate;

/* All that a scan needs to pass over a class, so that it stays in the CPU cache. */
typedef struct hs_sorted_candidate {
    hs_text name;
    uint64_t name_marks; /* the union of its methods' name filters; all bits until it is listed */
    hs_candidate *class;
} hs_sorted_candidate;

typedef struct hs_candidates {
    hs_names names; /* the caller sets its arena */
    /* If set, adds a class's methods when a pattern first asks for them. It adds no class. */
    void (*list_methods)(struct hs_candidates *candidates, hs_text class);
    /* Gives the name of a method that was added by its id. */
    hs_text (*name_method)(struct hs_candidates *candidates, hs_dex_ref id);
    void *source;
    /* If set, each choice replaces its content with all the methods that the rule matches. */
    hs_candidate_matches *matches;
    HS_LIST(hs_candidate) classes; /* numbered as `names` */
    /* A Bloom filter of each listed method's name. They are in one array so that a scan stays in
     * the CPU cache. */
    HS_LIST(uint64_t) marks;
    hs_sorted_candidate *sorted;
    hs_candidate *being_listed;
    uint64_t method_count, steps;
} hs_candidates;

/* Both borrow the name. All classes are added before the first choice. */
hs_candidate *hs_candidates_add_class(hs_candidates *candidates, hs_text name);
void hs_candidates_add_method(hs_candidates *candidates, hs_text name, hs_dex_ref id,
                              bool has_code);
/* For `list_methods`. Few rules look at a signature, so most methods never need their whole name.
 * Such candidates cannot be collected. */
void hs_candidates_add_id(hs_candidates *candidates, hs_text member, hs_dex_ref id, bool has_code);

/* Marks what a rule matches. Returns false if it matches nothing. */
bool hs_candidates_choose(hs_candidates *candidates, const hs_rule *rule);
/* Call it after the last choice. Fails if matching was stopped because it took too many steps. */
bool hs_candidates_check(const hs_candidates *candidates, hs_error *error);
/* Adds what has been chosen, unless its name is invalid, and seals the profile. */
void hs_candidates_collect(hs_profile *into, const hs_candidates *candidates);

#endif
