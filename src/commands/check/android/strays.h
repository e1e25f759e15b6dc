/* Files that are no rules, in a folder from which Gradle takes rules. For a library, the Android
 * Gradle plugin parses every file there, and fails the build on a line that is no rule. */
#ifndef HS_COMMANDS_CHECK_ANDROID_STRAYS_H
#define HS_COMMANDS_CHECK_ANDROID_STRAYS_H

#include "commands/check/findings.h"
#include "engine/settings.h"

void hs_check_strays(hs_findings *findings, const hs_strings *paths);
/* Warns if `update` or `export` would write such a file with these settings. */
void hs_warn_of_stray_outputs(hs_arena *arena, const hs_settings *settings);

#endif
