/* The rows of `size`, and the bookkeeping for rows that may have methods in common. */
#ifndef HS_COMMANDS_SIZE_ROWS_H
#define HS_COMMANDS_SIZE_ROWS_H

#include "formats/art/find.h"
#include "formats/art/implied.h"

/* The rows of the last two may overlap. The others' add up to the total. */
typedef enum hs_size_grouping {
    HS_SIZE_BY_PACKAGE,
    HS_SIZE_BY_CLASS,
    HS_SIZE_BY_DEX,
    HS_SIZE_BY_FLAG,
    HS_SIZE_BY_RULE,
    HS_SIZE_BY_INPUT,
} hs_size_grouping;

static inline bool hs_size_rows_may_overlap(hs_size_grouping by)
{
    return by >= HS_SIZE_BY_RULE;
}

typedef struct hs_code_amount {
    uint64_t methods, code_bytes;
} hs_code_amount;

static inline void hs_code_amount_add(hs_code_amount *amount, uint32_t method_bytes)
{
    amount->methods++;
    amount->code_bytes += method_bytes;
}

typedef struct hs_size_row {
    hs_text name;
    const char *file; /* where a rule is written; NULL for any other row */
    size_t line;
    hs_code_amount all;
    hs_code_amount only; /* where rows may overlap: what no other row has */
} hs_size_row;

typedef HS_LIST(hs_size_row) hs_size_rows;

/* Rows that are filled one after another. */
typedef struct hs_size_table {
    hs_symbols *symbols;
    hs_size_rows rows;
    struct hs_size_claim **claims; /* by dex file and method */
    hs_art_finder find;
    const hs_profile *bound;
    hs_art_implied implied; /* by `bound`, in the order of the causes */
} hs_size_table;

/* It allocates from the symbols' arena. */
hs_size_table hs_size_table_new(hs_symbols *symbols);

/* Sets the profile that the next rows are parts of. */
void hs_size_start_profile(hs_size_table *table, const hs_profile *bound);
/* Copies the row's name. */
void hs_size_start_row(hs_size_table *table, hs_size_row row);
/* Both add to the latest row, which counts a dex method once. What the method implies is added too.
 * The name is that of one of the profile's entries. */
void hs_size_add_method(hs_size_table *table, hs_dex_ref method);
void hs_size_add_named(hs_size_table *table, hs_text name);

/* Whether the rows from `first_row` on have every method of that name. */
bool hs_size_has_named(hs_size_table *table, size_t first_row, hs_text name);

#endif
