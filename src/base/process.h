/* This process, and the programs that it starts. */
#ifndef HS_BASE_PROCESS_H
#define HS_BASE_PROCESS_H

#include "base/text.h"

/* Call first. Makes a closed pipe or a size limit a failed write instead of a silent death. */
void hs_process_start(void);
/* main's `words` in UTF-8, with the program's name first. */
hs_strings hs_process_arguments(hs_arena *arena, char *const *words);
/* NULL if it is unset or empty. */
const char *hs_process_variable(const char *name);
void hs_process_sleep(unsigned milliseconds);

typedef struct hs_finished {
    int status;     /* the exit code, or 128 plus the signal */
    hs_text output; /* standard output and standard error together */
} hs_finished;

/* Runs a program from PATH, with no shell and no input, and waits for it. `arguments` ends with
 * NULL. False only if it could not be run. */
bool hs_process_run(hs_finished *out, hs_arena *arena, const char *const *arguments,
                    hs_error *error);
/* The same with `input`. Only standard output is collected: the program's messages go to ours. */
bool hs_process_filter(hs_finished *out, hs_arena *arena, const char *const *arguments,
                       hs_text input, hs_error *error);

#endif
