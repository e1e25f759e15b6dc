/* How much of the code that runs at startup lies outside the first dex file. */
#ifndef HS_COMMANDS_CHECK_ANDROID_LAYOUT_H
#define HS_COMMANDS_CHECK_ANDROID_LAYOUT_H

#include "commands/check/checker.h"

/* Tells that for the app of `checked`, and holds it to max-startup-outside-percent. Startup code is
 * the target's startup list, or else the classes and the methods with the flag S of `checked`. */
void hs_check_layout(hs_checker *check, const hs_checked_profile *checked);

#endif
