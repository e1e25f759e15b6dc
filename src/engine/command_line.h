/* Describing a command by its flags and settings, parsing its arguments, and running it. */
#ifndef HS_ENGINE_COMMAND_LINE_H
#define HS_ENGINE_COMMAND_LINE_H

#include "base/buffer.h"
#include "engine/config.h"

/* One run of a command, with its arguments checked. */
typedef struct hs_call {
    hs_arena *arena;
    const struct hs_command *command;
    hs_strings operands;
    void *options;        /* the command's own struct: its defaults, then its flags */
    hs_settings settings; /* the defaults, then the flags; hotset.yaml has not been read */
    hs_assignments flags; /* the same flags, to lay over hotset.yaml */
    const char *config;   /* --config; may be NULL */
    hs_buffer out;        /* printed if the command succeeds; see hs_call_flush */
    bool is_aside;        /* `out` goes to standard error, since a file takes standard output */
    bool has_findings;    /* makes the exit code 1 */
} hs_call;

#define HS_ANY_NUMBER SIZE_MAX

/* What --help says of a setting in one command, if not what it says in `update`. */
typedef struct hs_rewording {
    const char *name, *help;
} hs_rewording;

#define HS_HELP_FORCE "take inputs that barely match the app"
#define HS_HELP_REVISION "read the records of this revision and its ancestors (HEAD)"
#define HS_HELP_BASE "read this record, not the nearest"

/* It has one of `run`, `commands` and `run_drop_in`. */
typedef struct hs_command {
    const char *name;
    const char *summary;     /* a line for lists of commands */
    const char *usage;       /* what follows the name */
    const char *description; /* lines for --help; may be NULL */
    const char *example;     /* whole command lines */
    size_t least_operands, most_operands;

    const char *settings; /* those that it takes, between spaces: `name`, or `@group` */
    hs_rewording rewordings[3];
    bool reads_config;
    const hs_option *options; /* its own; may be NULL */
    size_t options_size;
    const void *defaults; /* of its options; NULL for zeroes */
    bool (*run)(hs_call *call, hs_error *error);

    const struct hs_command *const *commands; /* up to a NULL */

    /* Gets the arguments after its name, unparsed, and returns the exit code. */
    int (*run_drop_in)(hs_arena *arena, const hs_strings *arguments);
} hs_command;

typedef HS_LIST(const hs_option *) hs_option_list;

/* Its own options, then its settings, then --config. */
hs_option_list hs_command_list_flags(hs_arena *arena, const hs_command *command);

/* The named targets of hotset.yaml, or all for no names, with the call's flags laid over each. */
bool hs_call_targets(hs_settings_list *out, const hs_call *call, const hs_strings *names,
                     hs_error *error);
/* The same for a command that takes one target. `name` may be NULL. */
bool hs_call_target(hs_settings *out, const hs_call *call, const char *name, hs_error *error);
/* The first, or NULL. */
const char *hs_call_operand(const hs_call *call);

/* Prints and empties `out`, for a command whose output has no bound. */
bool hs_call_flush(hs_call *call, hs_error *error);

/* Finds the command that the arguments name below `command`, and runs it. `name` is how the
 * command was called. Returns the exit code. */
int hs_command_run(const hs_command *command, hs_arena *arena, const char *name,
                   const hs_strings *arguments);

#endif
