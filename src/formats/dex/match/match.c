#include "formats/dex/match/match.h"

#include "formats/dex/match/namesake.h"
#include "formats/dex/match/stem.h"

enum { MOST_PASSES = 4, LEAST_SIZE_IF_SHRUNK = 4 };
#define SEVERAL (HS_NONE - 1)

/* The most certain pairs are taken first, and become the evidence for the next. */
static const hs_standard standards[] = {{750, 100}, {600, 40}, {500, 15}, {400, 8}};
/* For what has left its class, where any other method of the app is a rival. */
static const hs_standard moved_away = {780, 60};
/* For taking code away from a name that still exists. */
static const hs_standard usurped = {780, 100};
/* For a numbered name that nothing else has claimed on either side. */
static const hs_standard still_in_place = {350, 0};

typedef struct matcher {
    hs_match *match;
    hs_arena *arena;
    HS_LIST(uint32_t) open[HS_ERA_COUNT]; /* the nodes with no partner, and some that got one */
} matcher;

/* Says with which others a node can be paired in some step; HS_NONE leaves it out. */
typedef uint32_t grouping(const hs_match *match, hs_era era, const hs_node *node);

static hs_node *node_at(const hs_match *match, hs_era era, uint32_t index)
{
    return &match->graphs[era].nodes.items[index];
}

static uint32_t within(const hs_match *match, hs_era era, uint32_t class, uint32_t key)
{
    const hs_node *node = node_at(match, era, class);
    if (node->partner == HS_NONE)
        return HS_NONE;
    return hs_key_join(era == HS_AFTER ? class : node->partner, key);
}

/* What a class's name adds to that of the one that encloses it. */
static hs_text own_name(const hs_match *match, hs_era era, const hs_node *class)
{
    return hs_text_from(class->class->name,
                        node_at(match, era, class->outer)->class->name.size - 1);
}

static uint32_t by_class_name(const hs_match *match, hs_era era, const hs_node *node)
{
    if (!hs_node_is_class(node))
        return HS_NONE;
    if (node->outer == HS_NONE)
        return node->is_numbered ? HS_NONE : hs_key_of(node->class->name);
    hs_stem stem = hs_stem_of(own_name(match, era, node));
    return stem.is_numbered ? HS_NONE : within(match, era, node->outer, stem.key);
}

static uint32_t by_method_name(const hs_match *match, hs_era era, const hs_node *node)
{
    if (hs_node_is_class(node) || node->is_numbered)
        return HS_NONE;
    return within(match, era, node->owner, node->method.id);
}

/* The same name, and a signature that differs at most in the app's classes. */
static uint32_t by_selector(const hs_match *match, hs_era era, const hs_node *node)
{
    if (hs_node_is_class(node) || node->is_numbered)
        return HS_NONE;
    return within(match, era, node->owner,
                  hs_key_join(hs_match_selector(node), node->method.result));
}

static uint32_t by_numbered_name(const hs_match *match, hs_era era, const hs_node *node)
{
    if (!node->is_numbered)
        return HS_NONE;
    if (!hs_node_is_class(node))
        return within(match, era, node->owner, node->method.id);
    if (node->outer == HS_NONE)
        return hs_key_of(node->class->name);
    return within(match, era, node->outer, hs_key_of(own_name(match, era, node)));
}

/* A method stays in its class, and a numbered class in the named one around it. */
static uint32_t by_home(const hs_match *match, hs_era era, const hs_node *node)
{
    if (!hs_node_is_class(node)) {
        bool is_constructor = node->method.traits & HS_TRAIT_CONSTRUCTOR;
        return within(match, era, node->owner, is_constructor ? node->method.stem : HS_NONE);
    }
    if (!node->is_numbered)
        return 0;
    uint32_t host = node->outer;
    while (host != HS_NONE && node_at(match, era, host)->is_numbered)
        host = node_at(match, era, host)->outer;
    return host == HS_NONE ? hs_key_of(hs_class_nest(node->class->name))
                           : within(match, era, host, HS_NONE - 1);
}

/* A shrinker merges classes that look alike, and then their code no longer tells them apart. */
static uint32_t by_home_and_stem(const hs_match *match, hs_era era, const hs_node *node)
{
    uint32_t home = by_home(match, era, node);
    if (home == HS_NONE || !hs_node_is_class(node) || !node->is_numbered)
        return home;
    hs_text name = node->class->name;
    return hs_key_join(home, hs_stem_of(hs_text_from(name, hs_class_nest(name).size)).key);
}

static uint32_t by_named_class(const hs_match *match, hs_era era, const hs_node *node)
{
    return hs_node_is_class(node) && !node->is_numbered ? by_home(match, era, node) : HS_NONE;
}

static uint32_t by_kind(const hs_match *match, hs_era era, const hs_node *node)
{
    if (hs_node_is_class(node))
        return node->is_numbered ? 0 : HS_NONE;
    /* A method of a numbered class goes where that goes. A shrinker itself moves small ones, such
     * as bridges, and leaves no trace of that. */
    int least_size = match->graphs[era].outline.header.is_mapped ? LEAST_SIZE_IF_SHRUNK : 1;
    bool can_move = (node->method.traits & HS_TRAIT_SIZE) >= least_size &&
                    !(node->method.traits & HS_TRAIT_CONSTRUCTOR) &&
                    !node_at(match, era, node->owner)->is_numbered;
    return can_move ? 1 : HS_NONE;
}

static void join(hs_match *match, hs_pair pair)
{
    hs_node *old = node_at(match, HS_BEFORE, pair.nodes[HS_BEFORE]);
    hs_node *new = node_at(match, HS_AFTER, pair.nodes[HS_AFTER]);
    if (hs_node_is_class(old) != hs_node_is_class(new))
        return; /* their groups only have the same hash */
    old->partner = pair.nodes[HS_AFTER];
    new->partner = pair.nodes[HS_BEFORE];
    if (hs_node_is_class(old)) {
        hs_text from = hs_class_package(old->class->name), to = hs_class_package(new->class->name);
        if (!hs_text_equal(from, to))
            *hs_keys_at(&match->new_packages, hs_key_of(from)) = hs_key_of(to);
    } else if (old->method.stem != new->method.stem && !(old->method.traits & HS_TRAIT_STATIC)) {
        *hs_keys_at(&match->new_stems, hs_match_selector(old)) = new->method.stem;
    }
}

/* The open nodes that have a group with members in both builds, as suspects with no clues. */
static hs_lineup line_up(matcher *run, grouping *group_of)
{
    hs_lineup lineup = {hs_arena_new()};
    hs_keys eras =
        hs_keys_new(lineup.arena, run->open[HS_BEFORE].count + run->open[HS_AFTER].count);
    for (hs_era era = 0; era < HS_ERA_COUNT; era++) {
        size_t kept = 0;
        for (size_t i = 0; i < run->open[era].count; i++) {
            uint32_t index = run->open[era].items[i];
            const hs_node *node = node_at(run->match, era, index);
            if (node->partner != HS_NONE)
                continue;
            run->open[era].items[kept++] = index;
            uint32_t group = group_of(run->match, era, node);
            if (group == HS_NONE)
                continue;
            uint32_t *latest = hs_keys_at(&eras, hs_key_join(group, 0));
            if (era == HS_AFTER && *latest == HS_NONE)
                continue;
            *latest = era;
            HS_PUSH(lineup.arena, &lineup.suspects[era], (hs_suspect){index, group});
        }
        run->open[era].count = kept;
    }
    size_t kept = 0;
    for (size_t i = 0; i < lineup.suspects[HS_BEFORE].count; i++) {
        hs_suspect suspect = lineup.suspects[HS_BEFORE].items[i];
        if (*hs_keys_at(&eras, hs_key_join(suspect.group, 0)) == HS_AFTER)
            lineup.suspects[HS_BEFORE].items[kept++] = suspect;
    }
    lineup.suspects[HS_BEFORE].count = kept;
    return lineup;
}

/* Pairs the nodes that are alone in their group on both sides. Returns how many pairs. */
static size_t pair_lone(matcher *run, grouping *group_of)
{
    hs_lineup lineup = line_up(run, group_of);
    hs_keys lone[HS_ERA_COUNT];
    size_t count = 0;
    for (hs_era era = 0; era < HS_ERA_COUNT; era++) {
        lone[era] = hs_keys_new(lineup.arena, lineup.suspects[era].count);
        for (size_t i = 0; i < lineup.suspects[era].count; i++) {
            uint32_t *node = hs_keys_at(&lone[era], lineup.suspects[era].items[i].group);
            *node = *node == HS_NONE ? lineup.suspects[era].items[i].node : SEVERAL;
        }
    }
    for (size_t i = 0; i < lineup.suspects[HS_BEFORE].count; i++) {
        uint32_t group = lineup.suspects[HS_BEFORE].items[i].group;
        hs_pair pair = {
            {*hs_keys_at(&lone[HS_BEFORE], group), *hs_keys_at(&lone[HS_AFTER], group)}};
        if (pair.nodes[HS_BEFORE] < SEVERAL && pair.nodes[HS_AFTER] < SEVERAL) {
            join(run->match, pair);
            count++;
        }
    }
    hs_arena_free(lineup.arena);
    return count;
}

static void pair_by_name(matcher *run)
{
    for (size_t depth = 0; depth < 2 * (size_t)MOST_PASSES && pair_lone(run, by_class_name);)
        depth++;
    pair_lone(run, by_method_name);
    pair_lone(run, by_selector);
}

/* Returns how many pairs it found. */
static size_t pair_by_clues(matcher *run, grouping *group_of, hs_standard standard)
{
    hs_lineup lineup = line_up(run, group_of);
    for (hs_era era = 0; era < HS_ERA_COUNT; era++) {
        for (size_t i = 0; i < lineup.suspects[era].count; i++) {
            hs_suspect *suspect = &lineup.suspects[era].items[i];
            suspect->first_clue = (uint32_t)lineup.clues.count;
            hs_match_add_clues(&lineup, run->match, era, suspect->node);
            suspect->clue_end = (uint32_t)lineup.clues.count;
        }
    }
    hs_pairs pairs = hs_lineup_pair(&lineup, standard);
    for (size_t i = 0; i < pairs.count; i++)
        join(run->match, pairs.items[i]);
    hs_arena_free(lineup.arena);
    return pairs.count;
}

static size_t pair_alike(matcher *run, grouping *group_of, hs_standard standard)
{
    size_t count = pair_by_clues(run, group_of, standard);
    if (count)
        pair_by_name(run);
    return count;
}

static void part(hs_match *match, uint32_t old_index)
{
    hs_node *old = node_at(match, HS_BEFORE, old_index);
    if (old->partner != HS_NONE)
        node_at(match, HS_AFTER, old->partner)->partner = HS_NONE;
    old->partner = HS_NONE;
}

static void list_open(matcher *run)
{
    for (hs_era era = 0; era < HS_ERA_COUNT; era++) {
        run->open[era].count = 0;
        for (uint32_t i = 0; i < run->match->graphs[era].nodes.count; i++)
            if (node_at(run->match, era, i)->partner == HS_NONE)
                HS_PUSH(run->arena, &run->open[era], i);
    }
}

/* A name may have passed to other code, as when an interface is extracted or two methods swap. So
 * where the code under a name differs, the namesake has to stand up to its rivals once. */
static void contest_names(matcher *run, bool (*differs)(const hs_match *, uint32_t old),
                          grouping *group_of)
{
    hs_match *match = run->match;
    hs_pairs namesakes = {0};
    for (uint32_t i = 0; i < match->graphs[HS_BEFORE].nodes.count; i++) {
        const hs_node *old = node_at(match, HS_BEFORE, i);
        if (old->partner == HS_NONE || old->is_numbered || !differs(match, i))
            continue;
        HS_PUSH(run->arena, &namesakes, (hs_pair){{i, old->partner}});
        for (uint32_t member = i; member < HS_MAX(old->end, i + 1); member++)
            part(match, member);
    }
    if (namesakes.count == 0)
        return;
    list_open(run);
    pair_by_clues(run, group_of, usurped);
    for (size_t i = 0; i < namesakes.count; i++) {
        const uint32_t *nodes = namesakes.items[i].nodes;
        if (hs_namesake_delegates(match, namesakes.items[i]))
            part(match, nodes[HS_BEFORE]);
        if (node_at(match, HS_BEFORE, nodes[HS_BEFORE])->partner == HS_NONE &&
            node_at(match, HS_AFTER, nodes[HS_AFTER])->partner == HS_NONE)
            join(match, namesakes.items[i]);
    }
    list_open(run);
    pair_by_name(run);
}

static void spread(matcher *run, grouping *group_of, hs_standard standard)
{
    for (size_t pass = 0; pass < MOST_PASSES && pair_alike(run, group_of, standard);)
        pass++;
}

void hs_match_run(hs_match *match, hs_arena *arena)
{
    /* What a shrinker has inlined and merged gives more false clues, so it takes the top two. */
    bool is_shrunk = match->graphs[HS_AFTER].outline.header.is_mapped;
    size_t standard_count = is_shrunk ? 2 : HS_COUNT(standards);
    const hs_standard lowest = standards[standard_count - 1];
    matcher run = {match, arena};
    match->new_stems = hs_keys_new(arena, match->graphs[HS_BEFORE].nodes.count);
    match->new_packages = hs_keys_new(arena, match->graphs[HS_BEFORE].outline.classes.count);
    list_open(&run);
    pair_by_name(&run);
    if (!is_shrunk)
        contest_names(&run, hs_namesake_class_differs, by_named_class);
    for (size_t i = 0; is_shrunk && i < standard_count; i++)
        spread(&run, by_home_and_stem, standards[i]);
    if (is_shrunk)
        pair_alike(&run, by_numbered_name, still_in_place);
    for (size_t i = 0; i < standard_count; i++)
        spread(&run, by_home, standards[i]);
    if (pair_alike(&run, by_kind, moved_away))
        spread(&run, by_home, lowest);
    /* Twice: first the classes, then what is in them. */
    for (size_t pass = 0; pass < 2 && pair_alike(&run, by_numbered_name, still_in_place); pass++)
        spread(&run, by_home, lowest);
    if (!is_shrunk)
        contest_names(&run, hs_namesake_method_differs, by_kind);
}
