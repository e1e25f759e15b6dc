/* `check --fix`. */
#ifndef HS_COMMANDS_CHECK_MEND_H
#define HS_COMMANDS_CHECK_MEND_H

#include "commands/check/sheet.h"

/* The file without duplicates and in `order`. It holds the same profile and the same comments, and
 * keeps its line endings and byte order mark. Mending it again changes nothing. */
hs_text hs_sheet_mend(hs_arena *arena, const hs_sheet *sheet, const char *order);

#endif
