/* The files that an update has read, for Make or Ninja. */
#ifndef HS_COMMANDS_UPDATE_DEPFILE_H
#define HS_COMMANDS_UPDATE_DEPFILE_H

#include "engine/inputs.h"
#include "engine/products.h"

/* Adds the --depfile, if there is one. Its target is the first of the products. */
bool hs_depfile_add(hs_products *products, const hs_build *build, const hs_inputs *fresh,
                    const hs_inputs *startup, hs_error *error);

#endif
