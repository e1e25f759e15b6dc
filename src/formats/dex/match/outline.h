/* What a record keeps of a build's code, to match it to a later build: some thirty bytes a method.
 * A class's bytes depend on that class alone, so a small commit changes few of them.
 * The hashes and the layout, which docs/carry.md gives, are part of the store's format. */
#ifndef HS_FORMATS_DEX_MATCH_OUTLINE_H
#define HS_FORMATS_DEX_MATCH_OUTLINE_H

#include "formats/dex/match/keys.h"
#include "formats/dex/symbols.h"

#define HS_OUTLINE_MAGIC "outline"
enum { HS_OUTLINE_VERSION = 1, HS_SKETCH_BYTES = 3 };

/* A mention is the key of something that code refers to: a class, method, field name, string or
 * constant. One that is the key of a class or method of the same build is a link to that. */
enum { HS_MENTION_BYTES = 3, HS_MENTION_MASK = 0xffffff, HS_MOST_MENTIONS = 96 };

enum {
    HS_TRAIT_SIZE = 7, /* the bit length of the instruction count, at most; 0 with no code */
    HS_TRAIT_STATIC = 8,
    HS_TRAIT_CONSTRUCTOR = 16,
    HS_TRAIT_NUMBERED = 32,
    HS_TRAIT_PLACED = 64, /* it has a line number, so its place among the methods means something */
};

/* All but `id`, `stem` and the mentions is blind to the names of the app's classes and methods. */
typedef struct hs_outline_method {
    uint32_t id;   /* of its name and signature */
    uint16_t stem; /* of its name without numbers */
    uint16_t parameters;
    uint8_t result;
    uint8_t traits;
    uint16_t body;                   /* equal for equal instructions */
    uint8_t sketch[HS_SKETCH_BYTES]; /* each is likely to be equal for similar instructions */
    hs_bytes mentions;               /* in the order of the code */
} hs_outline_method;

typedef struct hs_outline_class {
    hs_text name;
    hs_bytes content; /* its own mentions, and its methods in the order of the source */
} hs_outline_class;

typedef struct hs_outline_header {
    uint8_t version;
    bool is_mapped;
    uint8_t short_names; /* the percentage of classes that are named as a minifier names them */
    uint64_t build;      /* the maker's stamp of the app and mapping */
} hs_outline_header;

typedef struct hs_outline {
    hs_outline_header header;
    HS_LIST(hs_outline_class) classes; /* sorted by source name */
} hs_outline;

hs_bytes hs_outline_make(hs_arena *arena, const hs_symbols *symbols, uint64_t build);

/* The version is 0 if these bytes are no outline. Of a later version nothing else is read. */
hs_outline_header hs_outline_header_of(hs_bytes bytes);
/* Takes the present version. Contents point into `bytes`. */
bool hs_outline_open(hs_outline *out, hs_arena *arena, hs_bytes bytes, hs_error *error);
/* NULL if there is none. */
const hs_outline_class *hs_outline_find(const hs_outline *outline, hs_text name);

/* A class's content is read with one call of the first, then the second until nothing is left. */
hs_bytes hs_outline_take_mentions(hs_cursor *content);
hs_outline_method hs_outline_take_method(hs_cursor *content);

uint32_t hs_outline_method_id(const hs_method_name *method);

static inline uint32_t hs_mention_of_class(hs_text descriptor)
{
    return hs_key_of(descriptor) & HS_MENTION_MASK;
}

static inline uint32_t hs_mention_of_method(uint32_t class_mention, uint32_t id)
{
    return hs_key_join(class_mention, id) & HS_MENTION_MASK;
}

#endif
