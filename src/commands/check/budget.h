/* A profile's size, and the limits on it. */
#ifndef HS_COMMANDS_CHECK_BUDGET_H
#define HS_COMMANDS_CHECK_BUDGET_H

#include "commands/check/checked.h"

/* Reports a size above its limit, at the part that weighs most. `what` is the unit, and `key` the
 * limit's setting. */
void hs_check_limit(const hs_checked_profile *checked, uint64_t size, const char *what,
                    uint32_t limit, const char *key, hs_weigh *weigh);
/* Notes the counts in `size`, and holds them to max-methods. */
void hs_check_counts(hs_checked_profile *checked, hs_profile_size counts);
/* The same for the profile's own entries, less those that the app lacks. */
void hs_check_methods(hs_checked_profile *checked);
/* Tells what has been measured, whether or not it has a limit. */
void hs_check_tell_size(const hs_checked_profile *checked);

#endif
