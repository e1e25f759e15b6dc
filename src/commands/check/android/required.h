/* The rules that a profile must hold. */
#ifndef HS_COMMANDS_CHECK_ANDROID_REQUIRED_H
#define HS_COMMANDS_CHECK_ANDROID_REQUIRED_H

#include "commands/check/checked.h"

/* It is HS_USAGE if a required rule is no rule, or the profile is of another runtime. */
bool hs_check_required(const hs_checked_profile *checked, hs_error *error);

#endif
