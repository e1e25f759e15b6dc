/* What can be wrong with a file of rules by itself: syntax, duplicates and order. */
#ifndef HS_COMMANDS_CHECK_ANDROID_FORM_H
#define HS_COMMANDS_CHECK_ANDROID_FORM_H

#include "commands/check/findings.h"
#include "formats/art/rule_file.h"

/* With `is_for_gradle`, also finds what hotset reads and the Android Gradle plugin does not. */
void hs_check_form(hs_findings *findings, const hs_rule_file *rules, const char *order,
                   bool is_for_gradle);

#endif
