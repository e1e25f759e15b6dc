#include "formats/dex/match/likeness.h"

#include "formats/dex/match/keys.h"

enum {
    PERFECT = 1000,
    UNIT = 16,          /* the rarity of a clue that one suspect on each side has */
    DOUBT = 6 * UNIT,   /* speaks against every pair, so that a few weak clues are not enough */
    MOST_HOLDERS = 40,  /* a clue that more of a group have suggests no candidates */
    MOST_CANDIDATES = 8 /* about so many of them are then compared in full */
};

/* What is known of all the clues with one key. */
typedef struct fact {
    uint32_t holders[HS_ERA_COUNT];
    uint32_t mark;
} fact;

typedef struct posting {
    uint32_t suspect, next, count;
} posting;

typedef struct standing {
    uint32_t missing; /* of all its clues */
    uint32_t best, second, partner;
    uint32_t hint; /* what it shares with the old suspect at hand, of clues that suggest it */
} standing;

/* A clue's key is replaced by the number of its fact. */
typedef struct judge {
    hs_lineup *lineup;
    HS_LIST(fact) facts;
    uint32_t mark;
    hs_keys first_posting; /* by group and fact: the new suspects that have it */
    HS_LIST(posting) postings;
    standing *standings[HS_ERA_COUNT];
    HS_LIST(uint32_t) candidates;
} judge;

/* Drops the clues that a suspect has twice. */
static void count_holders(judge *court, const hs_keys *numbers, hs_era era)
{
    hs_lineup *lineup = court->lineup;
    for (size_t s = 0; s < lineup->suspects[era].count; s++) {
        hs_suspect *suspect = &lineup->suspects[era].items[s];
        uint32_t kept = suspect->first_clue;
        court->mark++;
        for (uint32_t i = suspect->first_clue; i < suspect->clue_end; i++) {
            hs_clue clue = lineup->clues.items[i];
            uint32_t *number = hs_keys_at(numbers, clue.key);
            if (*number == HS_NONE) {
                *number = (uint32_t)court->facts.count;
                HS_PUSH(lineup->arena, &court->facts, (fact){0});
            }
            fact *known = &court->facts.items[clue.key = *number];
            if (known->mark == court->mark)
                continue;
            known->mark = court->mark;
            known->holders[era]++;
            lineup->clues.items[kept++] = clue;
        }
        suspect->clue_end = kept;
    }
}

static uint32_t rarity_of(const fact *known)
{
    static const uint8_t by_doublings[] = {UNIT, 13, 11, 9, 8, 7, 6, 5, 4};
    size_t doublings = 0;
    for (uint32_t holders = HS_MAX(known->holders[HS_BEFORE], known->holders[HS_AFTER]);
         holders > 1 && doublings + 1 < HS_COUNT(by_doublings); holders /= 2)
        doublings++;
    return by_doublings[doublings];
}

static void post(judge *court, uint32_t key, uint32_t suspect)
{
    uint32_t *first = hs_keys_at(&court->first_posting, key);
    uint32_t count = *first == HS_NONE ? 1 : court->postings.items[*first].count + 1;
    HS_PUSH(court->lineup->arena, &court->postings, (posting){suspect, *first, count});
    *first = (uint32_t)court->postings.count - 1;
}

/* Drops the clues that nothing on the other side has, once their weight is known. */
static void weigh(judge *court, hs_era era)
{
    hs_lineup *lineup = court->lineup;
    court->standings[era] = HS_NEW(lineup->arena, standing, lineup->suspects[era].count);
    for (uint32_t s = 0; s < lineup->suspects[era].count; s++) {
        hs_suspect *suspect = &lineup->suspects[era].items[s];
        uint32_t kept = suspect->first_clue;
        for (uint32_t i = suspect->first_clue; i < suspect->clue_end; i++) {
            hs_clue clue = lineup->clues.items[i];
            const fact *known = &court->facts.items[clue.key];
            clue.shared = (uint16_t)(clue.shared * rarity_of(known));
            clue.missing = (uint16_t)(clue.missing * rarity_of(known));
            court->standings[era][s].missing += clue.missing;
            if (known->holders[!era] == 0)
                continue;
            lineup->clues.items[kept++] = clue;
            if (era == HS_AFTER)
                post(court, hs_key_join(suspect->group, clue.key), s);
        }
        suspect->clue_end = kept;
    }
}

/* Marks the suspect's facts, and returns the highest hint. */
static uint32_t list_candidates(judge *court, const hs_suspect *old)
{
    uint32_t highest = 0;
    court->mark++;
    court->candidates.count = 0;
    for (uint32_t i = old->first_clue; i < old->clue_end; i++) {
        hs_clue clue = court->lineup->clues.items[i];
        uint32_t at = *hs_keys_at(&court->first_posting, hs_key_join(old->group, clue.key));
        court->facts.items[clue.key].mark = court->mark;
        if (at == HS_NONE || court->postings.items[at].count > MOST_HOLDERS)
            continue;
        for (; at != HS_NONE; at = court->postings.items[at].next) {
            uint32_t candidate = court->postings.items[at].suspect;
            standing *its = &court->standings[HS_AFTER][candidate];
            if (its->hint == 0)
                HS_PUSH(court->lineup->arena, &court->candidates, candidate);
            its->hint += clue.shared + 1U;
            highest = HS_MAX(highest, its->hint);
        }
    }
    return highest;
}

static uint32_t likeness_of(const judge *court, uint32_t old, uint32_t new)
{
    const hs_suspect *suspect = &court->lineup->suspects[HS_AFTER].items[new];
    int64_t shared = 0, missing = (int64_t)court->standings[HS_BEFORE][old].missing +
                                  court->standings[HS_AFTER][new].missing;
    for (uint32_t i = suspect->first_clue; i < suspect->clue_end; i++) {
        hs_clue clue = court->lineup->clues.items[i];
        if (court->facts.items[clue.key].mark == court->mark) {
            shared += clue.shared;
            missing -= 2 * (int64_t)clue.missing;
        }
    }
    return (uint32_t)(PERFECT * shared / (shared + HS_MAX(missing, 0) + DOUBT));
}

static void rank(standing *own, uint32_t other, uint32_t likeness)
{
    own->second = HS_MAX(own->second, HS_MIN(own->best, likeness));
    if (likeness > own->best) {
        own->best = likeness;
        own->partner = other;
    }
}

static void compare(judge *court, uint32_t old)
{
    const hs_suspect *suspect = &court->lineup->suspects[HS_BEFORE].items[old];
    uint32_t highest = list_candidates(court, suspect);
    uint32_t least_hint = court->candidates.count > MOST_CANDIDATES ? highest / 2 : 0;
    for (size_t i = 0; i < court->candidates.count; i++) {
        uint32_t new = court->candidates.items[i];
        standing *its = &court->standings[HS_AFTER][new];
        if (its->hint >= least_hint &&
            court->lineup->suspects[HS_AFTER].items[new].group == suspect->group) {
            uint32_t likeness = likeness_of(court, old, new);
            rank(&court->standings[HS_BEFORE][old], new, likeness);
            rank(its, old, likeness);
        }
        its->hint = 0;
    }
}

static bool is_sure(const standing *own, hs_standard standard)
{
    return own->best >= standard.least &&
           (PERFECT - own->second) * 100 >= (PERFECT - own->best) * (100 + standard.lead);
}

hs_pairs hs_lineup_pair(hs_lineup *lineup, hs_standard standard)
{
    hs_pairs pairs = {0};
    if (lineup->suspects[HS_BEFORE].count == 0 || lineup->suspects[HS_AFTER].count == 0)
        return pairs;
    hs_keys numbers = hs_keys_new(lineup->arena, lineup->clues.count);
    judge court = {lineup};
    HS_RESERVE(lineup->arena, &court.facts, 1);
    HS_RESERVE(lineup->arena, &court.postings, 1);
    for (hs_era era = 0; era < HS_ERA_COUNT; era++)
        count_holders(&court, &numbers, era);
    court.first_posting = numbers;
    hs_keys_clear(&court.first_posting);
    for (hs_era era = 0; era < HS_ERA_COUNT; era++)
        weigh(&court, era);
    for (uint32_t old = 0; old < lineup->suspects[HS_BEFORE].count; old++)
        compare(&court, old);
    for (uint32_t old = 0; old < lineup->suspects[HS_BEFORE].count; old++) {
        const standing *own = &court.standings[HS_BEFORE][old];
        const standing *its = &court.standings[HS_AFTER][own->partner];
        if (is_sure(own, standard) && its->partner == old && is_sure(its, standard))
            HS_PUSH(lineup->arena, &pairs,
                    (hs_pair){{lineup->suspects[HS_BEFORE].items[old].node,
                               lineup->suspects[HS_AFTER].items[own->partner].node}});
    }
    return pairs;
}
