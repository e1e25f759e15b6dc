/* An outline is what a record keeps of a build's code, to match it to a later build. It takes about
 * thirty bytes a method. A class's bytes depend on that class alone, so a small commit changes few
 * of them. The hashes and the layout (see docs/carry.md) are part of the store's format. */
#ifndef HS_FORMATS_DEX_MATCH_OUTLINE_H
#define HS_FORMATS_DEX_MATCH_OUTLINE_H

#include "formats/dex/match/code_hash.h"

#define HS_OUTLINE_MAGIC "outline"
enum { HS_OUTLINE_VERSION = 1 };

enum {
    /* A mask for the bit length of the instruction count, which is capped at 7, and 0 without
     * code. */
    HS_TRAIT_SIZE = 7,
    HS_TRAIT_STATIC = 8,
    HS_TRAIT_CONSTRUCTOR = 16,
    HS_TRAIT_NUMBERED = 32,
    HS_TRAIT_HAS_LINE = 64, /* the method has a line number, so its position is meaningful */
};

/* Renaming the app's classes and methods changes only `id`, `stem` and the mentions. */
typedef struct hs_outline_method {
    uint32_t id;   /* a hash of its name and signature */
    uint16_t stem; /* a hash of its name without numbers */
    uint16_t parameters;
    uint8_t result;
    uint8_t traits;
    uint16_t body;                   /* equal for equal instructions */
    uint8_t sketch[HS_SKETCH_BYTES]; /* each byte is likely to be equal for similar code */
    hs_bytes mentions;               /* in the order of the code */
} hs_outline_method;

typedef struct hs_outline_class {
    hs_text name;     /* as a dex file would have it: `La/B$C;` */
    hs_bytes content; /* its own mentions, and its methods in the order of the source */
} hs_outline_class;

typedef struct hs_outline_header {
    uint8_t version;
    bool is_mapped;
    uint8_t short_names; /* the percentage of classes whose names look minified */
    uint64_t build;      /* the caller's hash of the app and mapping */
} hs_outline_header;

typedef struct hs_outline {
    hs_outline_header header;
    HS_LIST(hs_outline_class) classes; /* sorted by source name */
} hs_outline;

/* An outline is its header, and then its classes by name. `previous` is the name before. */
void hs_outline_put_header(hs_buffer *out, hs_outline_header header);
void hs_outline_put_class(hs_buffer *out, hs_outline_class class, hs_text previous);
/* A class's content is its mentions, and then its methods. Both empty the list of mentions. The
 * method's size, body and sketch are taken from `code`. */
void hs_outline_put_mentions(hs_buffer *content, hs_mention_list *mentions);
void hs_outline_put_method(hs_buffer *content, hs_outline_method method, hs_code_hash code,
                           hs_mention_list *mentions);

/* The version is 0 if the bytes are not an outline. For another version, no other field is read. */
hs_outline_header hs_outline_header_of(hs_bytes bytes);
/* Whether it is of the current version, and has that hash of its app. */
bool hs_outline_is_of_build(hs_bytes bytes, uint64_t build);
/* Accepts only the current version. The classes' contents point into `bytes`. */
bool hs_outline_open(hs_outline *out, hs_arena *arena, hs_bytes bytes, hs_error *error);
/* NULL if there is none. */
const hs_outline_class *hs_outline_find(const hs_outline *outline, hs_text name);

/* To read a class's content, take the mentions once, and then take methods until nothing is
 * left. */
hs_bytes hs_outline_take_mentions(hs_cursor *content);
hs_outline_method hs_outline_take_method(hs_cursor *content);

#endif
