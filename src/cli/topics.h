/* Every command of the program in one list, for the manual page and the completions. */
#ifndef HS_CLI_TOPICS_H
#define HS_CLI_TOPICS_H

#include "engine/command_line.h"

typedef struct hs_topic {
    const hs_command *command;
    const char *name; /* the words that call it: "hotset perf report" */
    hs_option_list flags;
} hs_topic;

typedef HS_LIST(hs_topic) hs_topics;

/* In the order of --help, each command before those below it. The first is the program. */
hs_topics hs_topics_of_program(hs_arena *arena);

#endif
