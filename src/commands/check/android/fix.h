/* `check --fix`. */
#ifndef HS_COMMANDS_CHECK_ANDROID_FIX_H
#define HS_COMMANDS_CHECK_ANDROID_FIX_H

#include "formats/art/rule_file.h"

/* The file without duplicates and in `order`. It holds the same profile and the same comments, and
 * keeps its line endings and byte order mark. Fixing it again changes nothing. */
hs_text hs_rule_file_fix(hs_arena *arena, const hs_rule_file *rules, const char *order);

#endif
