#include "formats/dex/match/minified_names.h"

#include "base/bits.h"
#include "formats/dex/match/stem.h"

enum { LEAST_PERCENT = 20, FEWEST_CLASSES = 4, SHORT_NAME_BYTES = 3 };

/* The class's own name, without its package or outer class, if that is short; or else empty. */
static hs_text short_name_of(hs_text class)
{
    for (size_t size = 1; size <= SHORT_NAME_BYTES && size + 2 <= class.size; size++) {
        size_t start = class.size - 1 - size;
        if (start == 1 || class.data[start - 1] == '/' || class.data[start - 1] == '$')
            return hs_text_slice(class, start, start + size);
    }
    return HS_TEXT("");
}

static bool is_lower(char byte)
{
    return byte >= 'a' && byte <= 'z';
}

/* Programmers have short names too, but start those of classes with a capital. */
static bool has_lower_case_name(const hs_outline_class *class)
{
    hs_text name = short_name_of(class->name);
    return name.size && is_lower(name.data[0]);
}

static bool are_many(size_t count, size_t all)
{
    return count >= FEWEST_CLASSES && count * 100 >= all * LEAST_PERCENT;
}

static uint16_t stem_of(hs_text name)
{
    return (uint16_t)hs_stem_of(name).key;
}

/* Either the whole app does, or the code that has changed, such as a minified library. */
static bool looks_minified(const hs_code_graph *graph)
{
    const hs_node *nodes = graph->nodes.items;
    uint16_t first_name = stem_of(HS_TEXT("a"));
    size_t in_app = 0, changed = 0, in_changed = 0;
    for (size_t i = 0; i < graph->outline.classes.count; i++)
        in_app += has_lower_case_name(&graph->outline.classes.items[i]);
    for (uint32_t class = 0; class < graph->nodes.count; class = nodes[class].end, changed++) {
        bool has_letters = has_lower_case_name(nodes[class].class);
        for (uint32_t method = class + 1; method < nodes[class].end; method++)
            has_letters |= nodes[method].method.stem == first_name;
        in_changed += has_letters;
    }
    return !graph->outline.header.is_mapped &&
           (are_many(in_app, graph->outline.classes.count) || are_many(in_changed, changed));
}

/* Such as `a`, `B`, `a0`, `zza` or `Ab0`, but not `App` or the `1` of an anonymous class. */
static bool is_minified_class(hs_text class)
{
    hs_text name = short_name_of(class);
    return name.size && !hs_is_digit(name.data[0]) &&
           (name.size < SHORT_NAME_BYTES || is_lower(name.data[0]) || hs_is_digit(name.data[2]));
}

/* An outline has only the hash of a method's name, so the app must say which are of short names. An
 * old name that it lacks cannot be paired by name anyway. */
static hs_bits list_short_stems(hs_arena *arena, const hs_app *app)
{
    hs_bits of_short = {0}, of_long = {0}, only_short = {0};
    for (uint32_t d = 0; d < app->dexes.count; d++) {
        const hs_dex *dex = hs_app_dex_at(app, d);
        for (uint32_t i = 0; i < dex->methods.count; i++) {
            hs_text name = hs_dex_string(dex, hs_dex_id_at(&dex->methods, i).name);
            hs_bits_add(name.size < SHORT_NAME_BYTES ? &of_short : &of_long, arena, stem_of(name));
        }
    }
    for (uint32_t stem = 0; stem <= UINT16_MAX; stem++)
        if (hs_bits_has(&of_short, stem) && !hs_bits_has(&of_long, stem))
            hs_bits_add(&only_short, arena, stem);
    /* These are in most classes, so they count even where a long name has the same hash. */
    for (const char *letter = "abcdefghijklmnopqrstuvwxyz"; *letter; letter++)
        hs_bits_add(&only_short, arena, stem_of((hs_text){letter, 1}));
    return only_short;
}

void hs_minified_names_mark(hs_code_graph *graphs, const hs_app *app)
{
    if (!looks_minified(&graphs[HS_OLD_BUILD]) && !looks_minified(&graphs[HS_NEW_BUILD]))
        return;
    hs_arena *arena = hs_arena_new();
    hs_bits short_stems = list_short_stems(arena, app);
    for (hs_code_graph *graph = graphs; graph < graphs + HS_SIDE_COUNT; graph++)
        for (size_t i = 0; i < graph->nodes.count; i++) {
            hs_node *node = &graph->nodes.items[i];
            node->is_minified = hs_node_is_class(node)
                                    ? is_minified_class(node->class->name)
                                    : !(node->method.traits & HS_TRAIT_CONSTRUCTOR) &&
                                          hs_bits_has(&short_stems, node->method.stem);
        }
    hs_arena_free(arena);
}
