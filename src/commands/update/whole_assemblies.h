/* Assemblies that are compiled whole, whatever the profile lists. Their entries are merged like any
 * others, but compiling again for them would change nothing. */
#ifndef HS_COMMANDS_UPDATE_WHOLE_ASSEMBLIES_H
#define HS_COMMANDS_UPDATE_WHOLE_ASSEMBLIES_H

#include "engine/runtime.h"

/* The entries that the thresholds are about. Names are shared. */
hs_profile hs_without_whole_assemblies(const hs_build *build, const hs_profile *profile);

/* Says so if the setting leaves none of the fresh entries to count, or can have no effect. */
void hs_tell_of_whole_assemblies(const hs_build *build, const hs_profile *fresh);

#endif
