/* Holding traces against a profile: what ran, and is not in it. */
#ifndef HS_COMMANDS_CHECK_ANDROID_MISSED_H
#define HS_COMMANDS_CHECK_ANDROID_MISSED_H

#include "commands/check/checker.h"

/* For the traces among `files`, once the others have been checked. It is HS_USAGE if there is no
 * profile to hold them against. */
bool hs_check_traces(hs_checker *check, const hs_check_files *files, hs_error *error);

#endif
