/* Checks that a mapping belongs to an app. A wrong one would put wrong names in the store. */
#ifndef HS_FORMATS_DEX_MAPPING_FIT_H
#define HS_FORMATS_DEX_MAPPING_FIT_H

#include "formats/dex/app.h"
#include "formats/dex/mapping.h"

/* Fails for the mapping of another build, and warns of one that seems to be cut off. */
bool hs_mapping_check_fit(const hs_mapping *mapping, const hs_app *app, hs_error *error);

#endif
