/* Running commands on an Android device. */
#ifndef HS_COMMANDS_CAPTURE_ADB_H
#define HS_COMMANDS_CAPTURE_ADB_H

#include "base/text.h"

typedef struct hs_adb {
    hs_arena *arena;
    const char *serial; /* NULL leaves the choice of the device to adb */
    uint32_t seconds;   /* that each command may take */
} hs_adb;

typedef struct hs_adb_answer {
    const char *command;
    int status;      /* always 0 from an old adb */
    hs_texts lines;  /* of standard output, trimmed, and less the blank ones */
    hs_text message; /* of standard error; an old adb has that among the lines */
} hs_adb_answer;

/* Fails if adb does, and not if the command does. A shell on the device reads the command. */
bool hs_adb_shell(hs_adb_answer *out, const hs_adb *adb, const char *command, hs_error *error);
/* Fails for an answer that is not as it should be, and shows it. */
bool hs_adb_refuse(const hs_adb_answer *answer, hs_error *error);

/* Text as one word of a command. */
const char *hs_adb_quote(hs_arena *arena, hs_text text);
/* The rest of the first line that starts with `prefix`; empty if none does. */
hs_text hs_adb_find(const hs_adb_answer *answer, const char *prefix);

#endif
