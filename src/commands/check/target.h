/* Checking the files of one target. */
#ifndef HS_COMMANDS_CHECK_TARGET_H
#define HS_COMMANDS_CHECK_TARGET_H

#include "commands/check/checker.h"

/* `files` have been read. `removed` is empty without --staged. */
bool hs_check_target(hs_findings *findings, const hs_check_request *request, hs_settings target,
                     const hs_check_files *files, const struct hs_removed *removed,
                     hs_stores *stores, hs_error *error);

#endif
