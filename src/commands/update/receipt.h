/* A record's note of the outputs that its last run wrote. With it, a run that finds the same inputs
 * and those outputs in place is done without inflating the app or reading the record's lists. */
#ifndef HS_COMMANDS_UPDATE_RECEIPT_H
#define HS_COMMANDS_UPDATE_RECEIPT_H

#include "base/hash.h"
#include "engine/products.h"

/* Of all that the outputs depend on besides the record; `inputs` covers all but the app and the
 * mapping. NULL unless the app is Android's, in regular files. It reads only zip directories. */
const char *hs_receipt_key(hs_arena *arena, const hs_settings *settings, hs_digest inputs);

/* Belongs to the arena. NULL for no key. */
json_t *hs_receipt_make(hs_arena *arena, const hs_settings *settings, const char *key,
                        const hs_products *products);

/* Whether the receipt, which may be NULL, has this key and its files are in place. They are then
 * the products, less the depfile. */
bool hs_receipt_redeem(hs_products *out, hs_arena *arena, const hs_settings *settings,
                       const char *key, const json_t *receipt);

#endif
