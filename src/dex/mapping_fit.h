/* Whether a mapping is that of an app. A wrong one would put wrong names in the store. */
#ifndef HS_DEX_MAPPING_FIT_H
#define HS_DEX_MAPPING_FIT_H

#include "dex/app.h"
#include "dex/mapping.h"

/* Fails for the mapping of another build, and warns of one that seems to be cut off. */
bool hs_mapping_check_fit(const hs_mapping *mapping, const hs_app *app, hs_error *error);

#endif
