/* A record's note of the outputs that its last run wrote. With it, a run that finds the same inputs
 * and those outputs in place is done without opening the app or reading the record's lists. */
#ifndef HS_COMMANDS_UPDATE_RECEIPT_H
#define HS_COMMANDS_UPDATE_RECEIPT_H

#include "base/hash.h"
#include "engine/products.h"

typedef struct hs_receipt_key {
    const hs_runtime *runtime; /* of the app; NULL if this run can have no receipt */
    hs_digest digest;          /* of everything that the outputs depend on, except the record */
} hs_receipt_key;

/* `inputs` is from hs_digest_of_inputs. A receipt needs an app in regular files, of a runtime that
 * has stamp_app. */
hs_receipt_key hs_receipt_key_of(const hs_settings *settings, hs_digest inputs);

/* Belongs to the arena. NULL if the run can have none. */
json_t *hs_receipt_make(hs_arena *arena, const hs_settings *settings, const hs_receipt_key *key,
                        const hs_products *products);

/* Whether the receipt, which may be NULL, has this key and its files are in place. If so, *out has
 * those files, which are all the products but the depfile. */
bool hs_receipt_find_outputs(hs_products *out, hs_arena *arena, const hs_settings *settings,
                             const hs_receipt_key *key, const json_t *receipt);

#endif
