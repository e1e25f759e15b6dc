/* Rows that divide a profile's methods among themselves, so that they add up. */
#ifndef HS_COMMANDS_SIZE_PARTS_H
#define HS_COMMANDS_SIZE_PARTS_H

#include "commands/size/rows.h"
#include "engine/runtime.h"
#include "formats/art/listed_code.h"

/* `by` is package, class, dex or flag. `code` is that of `bound`. */
hs_size_rows hs_size_divide(hs_build *build, const hs_profile *bound,
                            const hs_art_listed_code *code, hs_size_grouping by);

#endif
