#include "formats/dex/match/score.h"

#include "formats/dex/match/keys.h"

enum {
    PERFECT = 1000,
    UNIT = 16, /* The rarity of a feature that only one candidate on each side has. */
    /* Counts against every pair, so that a few weak features are not enough for a match. */
    BASE_PENALTY = 6 * UNIT,
    /* If more new candidates of a group have a feature, it puts none of them on a shortlist. */
    MOST_POSTINGS = 40,
    /* On a longer shortlist, only those with half the best rough score or more are scored in
     * full. */
    LONG_SHORTLIST = 8
};

/* There is one for each distinct feature key. */
typedef struct feature_stats {
    uint32_t frequency[HS_SIDE_COUNT];
    uint32_t mark; /* equals the scorer's if the current candidate has the feature */
} feature_stats;

typedef struct posting {
    uint32_t candidate, next, count;
} posting;

typedef struct ranking {
    uint32_t missing; /* the sum of its features' `missing` weights */
    uint32_t best, second, best_other;
    /* For a new candidate: the weight of the features that put it on the current shortlist. */
    uint32_t rough_score;
} ranking;

/* While scoring, a feature's key is replaced by its index in `stats`. */
typedef struct scorer {
    hs_candidate_set *set;
    HS_LIST(feature_stats) stats;
    uint32_t mark;
    hs_keys first_posting; /* by group and feature: the new candidates that have it */
    HS_LIST(posting) postings;
    ranking *rankings[HS_SIDE_COUNT];
    HS_LIST(uint32_t) shortlist;
} scorer;

/* Counts the candidates that have each feature, and drops a candidate's duplicate features. */
static void count_features(scorer *self, const hs_keys *numbers, hs_match_side side)
{
    hs_candidate_set *set = self->set;
    for (size_t s = 0; s < set->candidates[side].count; s++) {
        hs_match_candidate *candidate = &set->candidates[side].items[s];
        uint32_t kept = candidate->first_feature;
        self->mark++;
        for (uint32_t i = candidate->first_feature; i < candidate->feature_end; i++) {
            hs_feature feature = set->features.items[i];
            uint32_t *number = hs_keys_at(numbers, feature.key);
            if (*number == HS_NONE) {
                *number = (uint32_t)self->stats.count;
                HS_PUSH(set->arena, &self->stats, (feature_stats){0});
            }
            feature_stats *stats = &self->stats.items[feature.key = *number];
            if (stats->mark == self->mark)
                continue;
            stats->mark = self->mark;
            stats->frequency[side]++;
            set->features.items[kept++] = feature;
        }
        candidate->feature_end = kept;
    }
}

static uint32_t rarity_of(const feature_stats *stats)
{
    static const uint8_t by_doublings[] = {UNIT, 13, 11, 9, 8, 7, 6, 5, 4};
    size_t doublings = 0;
    for (uint32_t frequency =
             HS_MAX(stats->frequency[HS_OLD_BUILD], stats->frequency[HS_NEW_BUILD]);
         frequency > 1 && doublings + 1 < HS_COUNT(by_doublings); frequency /= 2)
        doublings++;
    return by_doublings[doublings];
}

static void add_posting(scorer *self, uint32_t key, uint32_t candidate)
{
    uint32_t *first = hs_keys_at(&self->first_posting, key);
    uint32_t count = *first == HS_NONE ? 1 : self->postings.items[*first].count + 1;
    HS_PUSH(self->set->arena, &self->postings, (posting){candidate, *first, count});
    *first = (uint32_t)self->postings.count - 1;
}

/* Scales the weights by rarity, and indexes the new candidates by feature. A feature that the other
 * side lacks is dropped once it has been added to `missing`. */
static void weigh_features(scorer *self, hs_match_side side)
{
    hs_candidate_set *set = self->set;
    self->rankings[side] = HS_NEW(set->arena, ranking, set->candidates[side].count);
    for (uint32_t s = 0; s < set->candidates[side].count; s++) {
        hs_match_candidate *candidate = &set->candidates[side].items[s];
        uint32_t kept = candidate->first_feature;
        for (uint32_t i = candidate->first_feature; i < candidate->feature_end; i++) {
            hs_feature feature = set->features.items[i];
            const feature_stats *stats = &self->stats.items[feature.key];
            feature.shared = (uint16_t)(feature.shared * rarity_of(stats));
            feature.missing = (uint16_t)(feature.missing * rarity_of(stats));
            self->rankings[side][s].missing += feature.missing;
            if (stats->frequency[!side] == 0)
                continue;
            set->features.items[kept++] = feature;
            if (side == HS_NEW_BUILD)
                add_posting(self, hs_key_join(candidate->group, feature.key), s);
        }
        candidate->feature_end = kept;
    }
}

/* Lists the new candidates that share a rare feature with `old`, and marks the features of `old`
 * for score_pair. Returns the highest rough score. */
static uint32_t make_shortlist(scorer *self, const hs_match_candidate *old)
{
    uint32_t highest = 0;
    self->mark++;
    self->shortlist.count = 0;
    for (uint32_t i = old->first_feature; i < old->feature_end; i++) {
        hs_feature feature = self->set->features.items[i];
        uint32_t at = *hs_keys_at(&self->first_posting, hs_key_join(old->group, feature.key));
        self->stats.items[feature.key].mark = self->mark;
        if (at == HS_NONE || self->postings.items[at].count > MOST_POSTINGS)
            continue;
        for (; at != HS_NONE; at = self->postings.items[at].next) {
            uint32_t new = self->postings.items[at].candidate;
            ranking *theirs = &self->rankings[HS_NEW_BUILD][new];
            if (theirs->rough_score == 0)
                HS_PUSH(self->set->arena, &self->shortlist, new);
            theirs->rough_score += feature.shared + 1U;
            highest = HS_MAX(highest, theirs->rough_score);
        }
    }
    return highest;
}

static uint32_t score_pair(const scorer *self, uint32_t old, uint32_t new)
{
    const hs_match_candidate *candidate = &self->set->candidates[HS_NEW_BUILD].items[new];
    int64_t shared = 0, missing = (int64_t)self->rankings[HS_OLD_BUILD][old].missing +
                                  self->rankings[HS_NEW_BUILD][new].missing;
    for (uint32_t i = candidate->first_feature; i < candidate->feature_end; i++) {
        hs_feature feature = self->set->features.items[i];
        if (self->stats.items[feature.key].mark == self->mark) {
            shared += feature.shared;
            missing -= 2 * (int64_t)feature.missing;
        }
    }
    return (uint32_t)(PERFECT * shared / (shared + HS_MAX(missing, 0) + BASE_PENALTY));
}

static void record_score(ranking *own, uint32_t other, uint32_t score)
{
    own->second = HS_MAX(own->second, HS_MIN(own->best, score));
    if (score > own->best) {
        own->best = score;
        own->best_other = other;
    }
}

static void score_shortlist(scorer *self, uint32_t old)
{
    const hs_match_candidate *candidate = &self->set->candidates[HS_OLD_BUILD].items[old];
    uint32_t highest = make_shortlist(self, candidate);
    uint32_t cutoff = self->shortlist.count > LONG_SHORTLIST ? highest / 2 : 0;
    for (size_t i = 0; i < self->shortlist.count; i++) {
        uint32_t new = self->shortlist.items[i];
        ranking *theirs = &self->rankings[HS_NEW_BUILD][new];
        if (theirs->rough_score >= cutoff &&
            self->set->candidates[HS_NEW_BUILD].items[new].group == candidate->group) {
            uint32_t score = score_pair(self, old, new);
            record_score(&self->rankings[HS_OLD_BUILD][old], new, score);
            record_score(theirs, old, score);
        }
        theirs->rough_score = 0;
    }
}

static bool meets_threshold(const ranking *own, hs_score_threshold threshold)
{
    return own->best >= threshold.min_score &&
           (PERFECT - own->second) * 100 >= (PERFECT - own->best) * (100 + threshold.min_margin);
}

hs_pairs hs_score_find_pairs(hs_candidate_set *set, hs_score_threshold threshold)
{
    hs_pairs pairs = {0};
    if (set->candidates[HS_OLD_BUILD].count == 0 || set->candidates[HS_NEW_BUILD].count == 0)
        return pairs;
    hs_keys numbers = hs_keys_new(set->arena, set->features.count);
    scorer self = {set};
    HS_RESERVE(set->arena, &self.stats, 1);
    HS_RESERVE(set->arena, &self.postings, 1);
    for (hs_match_side side = 0; side < HS_SIDE_COUNT; side++)
        count_features(&self, &numbers, side);
    self.first_posting = numbers;
    hs_keys_clear(&self.first_posting);
    for (hs_match_side side = 0; side < HS_SIDE_COUNT; side++)
        weigh_features(&self, side);
    for (uint32_t old = 0; old < set->candidates[HS_OLD_BUILD].count; old++)
        score_shortlist(&self, old);
    for (uint32_t old = 0; old < set->candidates[HS_OLD_BUILD].count; old++) {
        const ranking *own = &self.rankings[HS_OLD_BUILD][old];
        const ranking *theirs = &self.rankings[HS_NEW_BUILD][own->best_other];
        if (meets_threshold(own, threshold) && theirs->best_other == old &&
            meets_threshold(theirs, threshold))
            HS_PUSH(set->arena, &pairs,
                    (hs_pair){{set->candidates[HS_OLD_BUILD].items[old].node,
                               set->candidates[HS_NEW_BUILD].items[own->best_other].node}});
    }
    return pairs;
}
