/* The fresh rules of the startup list. */
#ifndef HS_COMMANDS_UPDATE_STARTUP_H
#define HS_COMMANDS_UPDATE_STARTUP_H

#include "engine/inputs.h"

/* Lists the --fresh-startup files. Of a folder that has startup lists by name, it takes only those.
 */
bool hs_startup_list_inputs(hs_inputs *inputs, const hs_strings *paths, hs_error *error);
/* Reads them once the fresh profiles are read, and adds the startup lists among those. */
bool hs_startup_read_inputs(hs_inputs *inputs, const hs_inputs *fresh, hs_build *build,
                            hs_error *error);

#endif
