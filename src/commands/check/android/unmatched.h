/* Rules that match nothing in the app. */
#ifndef HS_COMMANDS_CHECK_ANDROID_UNMATCHED_H
#define HS_COMMANDS_CHECK_ANDROID_UNMATCHED_H

#include "commands/check/checked.h"
#include "formats/art/rule_file.h"

/* Returns the file's entries, bound to the build. Reports and counts the rules that match nothing.
 * With no app, it adds the rules with wildcards to `checked` instead. */
hs_profile hs_check_match_rules(hs_matching *matching, hs_checked_profile *checked,
                                const hs_rule_file *rules);

#endif
