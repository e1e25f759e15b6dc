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

/* Programmers have short names too, but start those of classes with a capital. */
static bool looks_minified(const hs_outline *outline)
{
    size_t count = 0;
    for (size_t i = 0; !outline->header.is_mapped && i < outline->classes.count; i++) {
        hs_text name = short_name_of(outline->classes.items[i].name);
        count += name.size && name.data[0] >= 'a' && name.data[0] <= 'z';
    }
    return count >= FEWEST_CLASSES && count * 100 >= outline->classes.count * LEAST_PERCENT;
}

/* An outline has only the hash of a method's name. These are the hashes of all names of one or two
 * characters. One in twenty other names has such a hash too, and is then matched by its code. */
static hs_bits hash_short_names(hs_arena *arena)
{
    static const char all[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    hs_bits stems = {0};
    for (const char *first = strchr(all, 'A'); *first; first++)
        for (size_t second = 0; second < sizeof all; second++) {
            char name[] = {*first, all[second], 0};
            hs_bits_add(&stems, arena, (uint16_t)hs_stem_of(hs_text_of(name)).key);
        }
    return stems;
}

void hs_minified_names_mark(hs_code_graph *graph)
{
    graph->is_minified = looks_minified(&graph->outline);
    if (!graph->is_minified)
        return;
    hs_arena *arena = hs_arena_new();
    hs_bits short_stems = hash_short_names(arena);
    for (size_t i = 0; i < graph->nodes.count; i++) {
        hs_node *node = &graph->nodes.items[i];
        node->is_minified = hs_node_is_class(node)
                                ? short_name_of(node->class->name).size > 0
                                : !(node->method.traits & HS_TRAIT_CONSTRUCTOR) &&
                                      hs_bits_has(&short_stems, node->method.stem);
    }
    hs_arena_free(arena);
}
