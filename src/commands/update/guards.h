/* What keeps a broken recording from becoming the reference. */
#ifndef HS_COMMANDS_UPDATE_GUARDS_H
#define HS_COMMANDS_UPDATE_GUARDS_H

#include "commands/update/job.h"

/* Fails with HS_BAD_INPUT if `after` has lost more of the hot methods of `before` than
 * max-drop-percent allows, or a require-rule that it had. --force turns this off. */
bool hs_guards_check(hs_job *job, const hs_reference *before, const hs_profile *after,
                     hs_error *error);

/* The startup list only orders code, so such a drop in it is a warning. */
void hs_guards_watch_startup(const hs_build *build, const hs_reference *before,
                             const hs_profile *after);

#endif
