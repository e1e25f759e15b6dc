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

static bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

/* Programmers have short names too, but start those of classes with a capital. */
static bool looks_minified(const hs_outline *outline)
{
    size_t count = 0;
    for (size_t i = 0; !outline->header.is_mapped && i < outline->classes.count; i++) {
        hs_text name = short_name_of(outline->classes.items[i].name);
        count += name.size && is_lower(name.data[0]);
    }
    return count >= FEWEST_CLASSES && count * 100 >= outline->classes.count * LEAST_PERCENT;
}

/* Such as `a`, `B`, `a0`, `zza` or `Ab0`, but not `App` or the `1` of an anonymous class. */
static bool is_minified_class(hs_text class)
{
    hs_text name = short_name_of(class);
    return name.size && !is_digit(name.data[0]) &&
           (name.size < SHORT_NAME_BYTES || is_lower(name.data[0]) || is_digit(name.data[2]));
}

/* An outline has only the hash of a method's name, so these are the hashes of all short names. */
typedef struct short_names {
    hs_bits of_one_letter;
    hs_bits of_one_or_two; /* one in twenty other names has such a hash too */
} short_names;

static short_names hash_short_names(hs_arena *arena)
{
    static const char all[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    short_names names = {0};
    for (const char *first = strchr(all, 'A'); *first; first++) {
        for (size_t second = 0; second < sizeof all; second++) {
            char name[] = {*first, all[second], '\0'};
            uint16_t stem = (uint16_t)hs_stem_of(hs_text_of(name)).key;
            hs_bits_add(&names.of_one_or_two, arena, stem);
            if (!name[1])
                hs_bits_add(&names.of_one_letter, arena, stem);
        }
    }
    return names;
}

/* An app may have a minified library beside its own code, so each class is judged by itself. */
static void mark_class(hs_node *class, hs_node *end, const short_names *names)
{
    bool has_letters = class->is_minified = is_minified_class(class->class->name);
    for (const hs_node *method = class + 1; method < end; method++)
        has_letters |= hs_bits_has(&names->of_one_letter, method->method.stem);
    for (hs_node *method = class + 1; has_letters && method < end; method++)
        method->is_minified = !(method->method.traits & HS_TRAIT_CONSTRUCTOR) &&
                              hs_bits_has(&names->of_one_or_two, method->method.stem);
}

void hs_minified_names_mark(hs_code_graph *graph)
{
    if (!looks_minified(&graph->outline))
        return;
    hs_arena *arena = hs_arena_new();
    short_names names = hash_short_names(arena);
    hs_node *nodes = graph->nodes.items;
    for (uint32_t class = 0; class < graph->nodes.count; class = nodes[class].end)
        mark_class(&nodes[class], &nodes[nodes[class].end], &names);
    hs_arena_free(arena);
}
