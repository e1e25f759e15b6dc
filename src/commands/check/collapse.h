/* Finding that a profile has far fewer hot methods than it had, as after a recording that ended
 * early. Where a target has fresh recordings, it is they that are compared: its other files may
 * hold the exported reference, which would make up for all that they lack. */
#ifndef HS_COMMANDS_CHECK_COLLAPSE_H
#define HS_COMMANDS_CHECK_COLLAPSE_H

#include "commands/check/checker.h"

/* Compares the staged files with themselves in HEAD. */
void hs_check_against_head(const hs_checker *check);
/* Compares its parts with the target's reference if it has one. Unless
 * that was asked for, a drop and a reference that cannot be read are only warnings. */
bool hs_check_against_reference(const hs_checker *check, hs_checked_profile *checked,
                                hs_error *error);

#endif
