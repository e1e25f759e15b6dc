#include "commands/size/rows.h"

#include <stdlib.h>

#include "base/sort.h"
#include "formats/dex/code.h"

/* Which rows have a method. */
typedef struct hs_size_claim {
    uint32_t last_row; /* counted from 1; 0 for none */
    uint32_t code_bytes;
    bool is_shared;
} claim;

hs_size_table hs_size_table_new(hs_symbols *symbols)
{
    const hs_app *app = symbols->app;
    hs_size_table table = {symbols, .claims = HS_NEW(symbols->arena, claim *, app->dexes.count),
                           .find = {symbols, HS_DIALECT_HOTSET}};
    for (uint32_t i = 0; i < app->dexes.count; i++)
        table.claims[i] = HS_NEW(symbols->arena, claim, hs_app_dex_at(app, i)->methods.count);
    return table;
}

static int ref_order(hs_dex_ref a, hs_dex_ref b)
{
    return a.dex != b.dex ? HS_ORDER(a.dex, b.dex) : HS_ORDER(a.index, b.index);
}

static int cause_order(const void *left, const void *right)
{
    const hs_art_implied_method *a = left, *b = right;
    return ref_order(a->cause, b->cause);
}

void hs_size_start_profile(hs_size_table *table, const hs_profile *bound)
{
    table->bound = bound;
    table->implied = hs_art_imply(bound->arena, bound, table->symbols);
    HS_SORT(&table->implied.methods, cause_order);
}

void hs_size_start_row(hs_size_table *table, hs_size_row row)
{
    row.name = hs_text_copy(table->symbols->arena, row.name);
    HS_PUSH(table->symbols->arena, &table->rows, row);
}

static void claim_method(hs_size_table *table, hs_dex_ref method)
{
    claim *claimed = &table->claims[method.dex][method.index];
    hs_size_row *row = &table->rows.items[table->rows.count - 1];
    if (claimed->last_row == table->rows.count)
        return;
    if (claimed->last_row == 0) {
        claimed->code_bytes =
            hs_code_size(hs_app_dex_at(table->symbols->app, method.dex), method.index);
        hs_code_amount_add(&row->only, claimed->code_bytes);
    } else if (!claimed->is_shared) {
        hs_code_amount *of_first = &table->rows.items[claimed->last_row - 1].only;
        of_first->methods--;
        of_first->code_bytes -= claimed->code_bytes;
        claimed->is_shared = true;
    }
    claimed->last_row = (uint32_t)table->rows.count;
    hs_code_amount_add(&row->all, claimed->code_bytes);
}

void hs_size_add_method(hs_size_table *table, hs_dex_ref method)
{
    const hs_art_implied_method *all = table->implied.methods.items;
    size_t count = table->implied.methods.count;
    const hs_art_implied_method *at =
        count ? bsearch(&(hs_art_implied_method){method}, all, count, sizeof *all, cause_order)
              : NULL;
    claim_method(table, method);
    while (at && at > all && ref_order(at[-1].cause, method) == 0)
        at--;
    for (; at && at < all + count && ref_order(at->cause, method) == 0; at++)
        claim_method(table, at->id);
}

static const hs_dex_refs *find_bound(hs_size_table *table, hs_text name)
{
    const hs_entry *entry = hs_profile_find(table->bound, HS_METHOD, name);
    table->find.found.count = 0;
    if (entry && entry->presence == HS_BOUND)
        hs_art_find_method(&table->find, name);
    return &table->find.found;
}

void hs_size_add_named(hs_size_table *table, hs_text name)
{
    const hs_dex_refs *found = find_bound(table, name);
    for (size_t i = 0; i < found->count; i++)
        hs_size_add_method(table, found->items[i]);
}

bool hs_size_has_named(hs_size_table *table, size_t first_row, hs_text name)
{
    const hs_dex_refs *found = find_bound(table, name);
    for (size_t i = 0; i < found->count; i++)
        if (table->claims[found->items[i].dex][found->items[i].index].last_row <= first_row)
            return false;
    return true;
}
