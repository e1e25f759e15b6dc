/* What can be wrong with a file of rules by itself: syntax, duplicates and order. */
#ifndef HS_COMMANDS_CHECK_ANDROID_FORM_H
#define HS_COMMANDS_CHECK_ANDROID_FORM_H

#include "commands/check/findings.h"
#include "formats/art/rule_file.h"

/* Who reads the file besides hotset: nobody that we know of, profgen or R8. */
typedef enum hs_rules_use { HS_FOR_HOTSET, HS_FOR_BASELINE, HS_FOR_STARTUP } hs_rules_use;

/* Also finds what hotset reads and that other reader does not. */
void hs_check_form(hs_findings *findings, const hs_rule_file *rules, const char *order,
                   hs_rules_use use);

#endif
