/* Program info: the names that a Dartino snapshot lacks, by offset in its heap. */
#ifndef HS_FORMATS_DARTINO_INFO_H
#define HS_FORMATS_DARTINO_INFO_H

#include "base/file.h"
#include "base/limits.h"
#include "base/names.h"

#define HS_DARTINO_MAX_INFO_BYTES (64 * HS_MIB)
#define HS_DARTINO_MAX_NAME_BYTES 4096

/* The VM's pointer width and float type, on which offsets depend. The values are in the order of
 * the tables in a file. */
typedef enum hs_dartino_model {
    HS_DARTINO_64_DOUBLE,
    HS_DARTINO_64_FLOAT,
    HS_DARTINO_32_DOUBLE,
    HS_DARTINO_32_FLOAT,
    HS_DARTINO_MODEL_COUNT,
} hs_dartino_model;

typedef enum hs_dartino_form {
    HS_DARTINO_JSON,
    HS_DARTINO_BINARY,     /* the same tables, but no hashtag */
    HS_DARTINO_LATER_JSON, /* from April 2016: one table, of qualified names */
} hs_dartino_form;

typedef struct hs_dartino_pair {
    uint32_t offset;
    uint32_t string; /* HS_NONE for no name */
} hs_dartino_pair;

/* In the file's order. Where an offset repeats, the last pair counts. */
typedef HS_LIST(hs_dartino_pair) hs_dartino_pairs;

typedef struct hs_dartino_info {
    const char *path;
    hs_dartino_form form;
    hs_texts strings;            /* UTF-8; an empty string also means no name */
    HS_LIST(uint32_t) selectors; /* a string or HS_NONE, by selector id */
    /* Each class's name at its offset, and again at the offset of each function that it owns. */
    hs_dartino_pairs classes[HS_DARTINO_MODEL_COUNT];
    hs_dartino_pairs functions[HS_DARTINO_MODEL_COUNT];
    hs_dartino_pairs objects[HS_DARTINO_MODEL_COUNT]; /* the later form has these instead */
    int64_t hashtag; /* identifies the snapshot; only its low 32 bits count */
} hs_dartino_info;

/* As files spell it: "b64double". */
const char *hs_dartino_model_name(hs_dartino_model model);
hs_dartino_model hs_dartino_model_of(bool has_32_bits, bool has_floats);

/* Empty for HS_NONE. */
hs_text hs_dartino_info_string(const hs_dartino_info *info, uint32_t string);

/* Sorts the pairs by offset, and keeps only the last of those with the same offset. */
hs_dartino_pairs hs_dartino_pairs_settle(hs_arena *arena, const hs_dartino_pairs *pairs);

#endif
