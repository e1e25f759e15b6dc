/* Scores candidates of the old build against those of the new one by the features that they
 * share, and picks the pairs that are clearly best. */
#ifndef HS_FORMATS_DEX_MATCH_SCORE_H
#define HS_FORMATS_DEX_MATCH_SCORE_H

#include "base/text.h"

typedef enum hs_match_side { HS_OLD_BUILD, HS_NEW_BUILD, HS_SIDE_COUNT } hs_match_side;

/* Scoring scales both weights by how rare the feature is. */
typedef struct hs_feature {
    uint32_t key;
    uint16_t shared;  /* the weight for a pair if both candidates have the feature */
    uint16_t missing; /* the weight against a pair if only one has it */
} hs_feature;

typedef struct hs_match_candidate {
    uint32_t node;  /* the caller's number for it */
    uint32_t group; /* only candidates of the same group can pair */
    uint32_t first_feature, feature_end;
} hs_match_candidate;

typedef struct hs_candidate_set {
    hs_arena *arena;
    HS_LIST(hs_match_candidate) candidates[HS_SIDE_COUNT];
    HS_LIST(hs_feature) features;
} hs_candidate_set;

/* A pair's score is the share of the weight that is in its favour, in thousandths. */
typedef struct hs_score_threshold {
    uint32_t min_score;
    /* Each candidate's second-best score must be this many percent further from a perfect score
     * than its best. */
    uint32_t min_margin;
} hs_score_threshold;

typedef struct hs_pair {
    uint32_t nodes[HS_SIDE_COUNT];
} hs_pair;
typedef HS_LIST(hs_pair) hs_pairs;

/* Returns the pairs that meet the threshold and in which each candidate is the other's best.
 * It overwrites the set's features, so a set can be scored only once. */
hs_pairs hs_score_find_pairs(hs_candidate_set *set, hs_score_threshold threshold);

#endif
