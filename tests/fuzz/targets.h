/* What is fuzzed. A target writes its input to files, among those that seeds.py has made, and runs
 * commands on them: so it reaches the parsers, and also all that trusts their results. */
#ifndef HS_FUZZ_TARGETS_H
#define HS_FUZZ_TARGETS_H

#include "engine/command_line.h"

/* Parts the files of one input. */
#define HS_FUZZ_SEPARATOR HS_TEXT("\n~~~\n")
/* A step that writes this file must have written a list that reads back as it is. */
#define HS_FUZZ_LIST "out/methods.txt"

typedef struct hs_fuzz_step {
    const hs_command *command;
    const char *arguments; /* between spaces; "<FILE" is standard input */
    bool follows;          /* it is run only if the last step without this succeeded */
} hs_fuzz_step;

typedef struct hs_fuzz_target {
    const char *name;
    const char *files; /* between spaces; the last takes the rest of the input */
    /* Adds to a file what mutation would never get right, such as compression. May be NULL. */
    hs_bytes (*pack)(hs_arena *arena, hs_bytes plain);
    hs_fuzz_step steps[12]; /* up to one with no command */
} hs_fuzz_target;

/* NULL if there is none. */
const hs_fuzz_target *hs_fuzz_target_named(const char *name);
/* Takes what precedes the first separator off *rest, and the separator. */
hs_bytes hs_fuzz_cut(hs_bytes *rest);

#endif
