/* Finding that a profile has far fewer hot methods than it had, as after a recording that ended
 * early. */
#ifndef HS_COMMANDS_CHECK_COLLAPSE_H
#define HS_COMMANDS_CHECK_COLLAPSE_H

#include "commands/check/checked.h"
#include "engine/target.h"

/* Compares the hot methods of two bound profiles. `name` says what `before` is. */
void hs_check_drop(const hs_checked_profile *checked, const hs_profile *after,
                   const hs_profile *before, const char *name, hs_severity severity);
/* The same for `after` and the target's reference, if it has one. Unless `is_asked_for`, a drop and
 * a reference that cannot be read are only warnings. */
bool hs_check_against_reference(const hs_checked_profile *checked, const hs_profile *after,
                                hs_stores *stores, bool is_asked_for, hs_error *error);

#endif
