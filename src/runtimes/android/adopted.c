#include "runtimes/android/adopted.h"

/* The tally's numbers for a method's names, up to HS_NONE. */
static const uint32_t *number_method(hs_android_build *android, hs_tally *tally,
                                     hs_symbols *symbols, hs_dex_ref method)
{
    if (!android->tally_numbers)
        android->tally_numbers = HS_NEW(tally->arena, const uint32_t **, android->app.dexes.count);
    const uint32_t ***of_dex = &android->tally_numbers[method.dex];
    if (!*of_dex)
        *of_dex = HS_NEW(tally->arena, const uint32_t *,
                         hs_app_dex_at(&android->app, method.dex)->methods.count);
    if (!(*of_dex)[method.index]) {
        hs_texts names = {0};
        hs_symbols_name_method(&names, symbols, method);
        uint32_t *numbers = hs_names_none(tally->arena, names.count + 1);
        for (size_t i = 0; i < names.count; i++)
            numbers[i] = hs_tally_number(tally, HS_METHOD, names.items[i]);
        (*of_dex)[method.index] = numbers;
    }
    return (*of_dex)[method.index];
}

static uint32_t number_descriptor(hs_tally *tally, hs_symbols *symbols, hs_text descriptor)
{
    return hs_tally_number(tally, HS_CLASS, hs_symbols_source_type(symbols, descriptor));
}

static uint32_t number_type(hs_android_build *android, hs_tally *tally, hs_symbols *symbols,
                            hs_dex_ref type)
{
    if (!android->tally_types)
        android->tally_types = HS_NEW(tally->arena, uint32_t *, android->app.dexes.count);
    uint32_t **of_dex = &android->tally_types[type.dex];
    if (!*of_dex)
        *of_dex = hs_names_none(tally->arena, hs_app_dex_at(&android->app, type.dex)->types.count);
    if ((*of_dex)[type.index] == HS_NONE)
        (*of_dex)[type.index] = number_descriptor(
            tally, symbols, hs_app_dex_at(&android->app, type.dex)->descriptors[type.index]);
    return (*of_dex)[type.index];
}

/* Names each method and type of the app at most once, so every call must give the same tally. */
static void count(hs_tally *tally, hs_android_build *android, const hs_art_profile *adopted)
{
    hs_symbols symbols = hs_symbols_in(adopted->arena, &android->symbols);
    for (uint32_t position = 0; position < adopted->dexes.count; position++) {
        const hs_art_dex *dex = &adopted->dexes.items[position];
        hs_bits methods = hs_art_methods_with(adopted->arena, dex, HS_ALL_FLAGS);
        HS_EACH_BIT (index, &methods) {
            unsigned flags = 0;
            for (unsigned row = 0; row < HS_FLAG_COUNT; row++)
                flags |= (unsigned)hs_bits_has(&dex->methods[row], index) << row;
            for (const uint32_t *number =
                     number_method(android, tally, &symbols, (hs_dex_ref){position, index});
                 *number != HS_NONE; number++)
                hs_tally_hold(tally, HS_METHOD, *number, flags);
        }
        HS_EACH_BIT (type, &dex->classes) {
            uint32_t number =
                type < dex->type_count
                    ? number_type(android, tally, &symbols, (hs_dex_ref){position, type})
                    : number_descriptor(tally, &symbols,
                                        adopted->extras.texts.items[type - dex->type_count]);
            hs_tally_hold(tally, HS_CLASS, number, 0);
        }
    }
}

bool hs_android_take_adopted(hs_reading *reading, const hs_art_profile *adopted, hs_error *error)
{
    hs_android_build *android = hs_android_build_of(reading->build);
    if (!hs_art_unite(&android->adopted, adopted, error))
        return hs_fail_in(error, "%s", reading->file->path);
    if (reading->tally)
        count(reading->tally, android, adopted);
    return true;
}
