/* Every command of the program in one list, for the manual page and the completions. */
#ifndef HS_CLI_OUTLINE_H
#define HS_CLI_OUTLINE_H

#include "cli/command.h"

typedef struct hs_topic {
    const hs_command *command;
    const char *name; /* the words that call it: "hotset perf report" */
    hs_flags flags;
} hs_topic;

typedef HS_LIST(hs_topic) hs_outline;

/* In the order of --help, each command before those below it. The first is the program. */
hs_outline hs_outline_of_program(hs_arena *arena);

#endif
