/* `hotset check`: what is wrong with profiles. docs/pre-commit.md lists the checks. This folder
 * has those that hold for any runtime, and android/ those of rule files and packages. check.c and
 * target.c call both. */
#ifndef HS_COMMANDS_CHECK_CHECK_H
#define HS_COMMANDS_CHECK_CHECK_H

#include "commands/check/checker.h"
#include "commands/check/findings.h"

/* Fails only if the check cannot be made: what it finds is in *out. */
bool hs_check(hs_findings *out, hs_arena *arena, const hs_settings_list *targets,
              const hs_check_request *request, hs_error *error);

#endif
