/* The entries that the thresholds are about. Others are merged like these, but compiling again for
 * them would change nothing: their assembly is compiled whole, or the runtime's reference cannot
 * hold them. */
#ifndef HS_COMMANDS_UPDATE_COUNTED_H
#define HS_COMMANDS_UPDATE_COUNTED_H

#include "engine/reference.h"

bool hs_is_compiled_whole(const hs_build *build, const hs_entry *entry);
/* Whether every entry counts, so that the next two would change nothing. */
bool hs_counts_all(const hs_build *build);
/* Names are shared. */
hs_profile hs_counted_entries(const hs_build *build, const hs_profile *bound);
/* Has only `published` and `bound`. */
hs_reference hs_counted_reference(const hs_build *build, const hs_reference *reference);

/* Whether the runtime's reference file holds the entry, or did at the last compile. */
bool hs_reaches_compiler(const hs_build *build, const hs_entry *entry);

/* Says so if none of the fresh entries counts, or if --whole-assembly can have no effect. */
void hs_tell_of_uncounted(const hs_build *build, const hs_profile *fresh);

#endif
