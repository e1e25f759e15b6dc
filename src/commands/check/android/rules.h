/* Checking one file of text rules, line by line. */
#ifndef HS_COMMANDS_CHECK_ANDROID_RULES_H
#define HS_COMMANDS_CHECK_ANDROID_RULES_H

#include "commands/check/checker.h"

/* Fixes it if that is asked for, reports what is wrong, and adds its entries to the checker. With
 * `needs_committed`, also adds those that HEAD has in its place to `committed`. */
bool hs_check_rules(hs_checker *check, hs_check_file file, bool needs_committed, hs_error *error);

#endif
