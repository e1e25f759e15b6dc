#include "commands/size/rows.h"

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
    hs_size_table table = {symbols, .claims = HS_NEW(symbols->arena, claim *, app->dexes.count)};
    for (uint32_t i = 0; i < app->dexes.count; i++)
        table.claims[i] = HS_NEW(symbols->arena, claim, hs_app_dex_at(app, i)->methods.count);
    return table;
}

void hs_size_start_row(hs_size_table *table, hs_size_row row)
{
    row.name = hs_text_copy(table->symbols->arena, row.name);
    HS_PUSH(table->symbols->arena, &table->rows, row);
}

void hs_size_add_method(hs_size_table *table, hs_dex_ref method)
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

void hs_size_add_named(hs_size_table *table, hs_text name)
{
    hs_symbols_find_method(&table->found, table->symbols, name);
    for (size_t i = 0; i < table->found.count; i++)
        hs_size_add_method(table, table->found.items[i]);
}

bool hs_size_has_named(hs_size_table *table, size_t first_row, hs_text name)
{
    hs_symbols_find_method(&table->found, table->symbols, name);
    for (size_t i = 0; i < table->found.count; i++) {
        hs_dex_ref method = table->found.items[i];
        if (table->claims[method.dex][method.index].last_row <= first_row)
            return false;
    }
    return true;
}
