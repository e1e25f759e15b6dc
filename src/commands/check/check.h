/* `hotset check`: what is wrong with rule files and packages. docs/pre-commit.md lists the checks.
 */
#ifndef HS_COMMANDS_CHECK_CHECK_H
#define HS_COMMANDS_CHECK_CHECK_H

#include "commands/check/findings.h"
#include "engine/config.h"

typedef struct hs_check_request {
    hs_strings files;         /* none are those of the targets, and of Gradle's usual places */
    const hs_settings *flags; /* the settings without hotset.yaml */
    bool is_staged, mends;
    bool takes_all_targets;
} hs_check_request;

/* Fails only if the check cannot be made: what it finds is in *out. */
bool hs_check(hs_findings *out, hs_arena *arena, const hs_settings_list *targets,
              const hs_check_request *request, hs_error *error);

#endif
