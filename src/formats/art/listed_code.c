#include "formats/art/listed_code.h"

#include "formats/art/naming.h"
#include "formats/dex/code.h"

hs_art_listed_code hs_art_list_code(const hs_art_profile *indexed, const hs_app *app)
{
    hs_art_listed_code listed = {0};
    for (size_t i = 0; i < indexed->dexes.count; i++) {
        const hs_art_dex *entry = &indexed->dexes.items[i];
        uint32_t position = hs_art_match_dex(app, indexed, entry);
        hs_bits methods = hs_art_methods_with(indexed->arena, entry, HS_ALL_FLAGS);
        HS_EACH_BIT (index, &methods) {
            hs_art_listed_method method = {{position, index},
                                           hs_code_size(hs_app_dex_at(app, position), index),
                                           (uint8_t)hs_art_flags_of(entry, index)};
            HS_PUSH(indexed->arena, &listed.methods, method);
            listed.code_bytes += method.code_bytes;
        }
    }
    return listed;
}
