/* A command as its flags, settings and help describe it, and one run of it. */
#ifndef HS_ENGINE_COMMAND_H
#define HS_ENGINE_COMMAND_H

#include "base/buffer.h"
#include "engine/settings.h"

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
    const char *summary;                      /* a line for lists of commands */
    const char *usage;                        /* what follows the name */
    const char *description;                  /* lines for --help; may be NULL */
    const char *(*describe)(hs_arena *arena); /* makes those lines instead; may be NULL */
    const char *example;                      /* whole command lines */
    size_t least_operands, most_operands;

    const char *settings; /* those that it takes, between spaces: `name`, or `@group` */
    hs_rewording rewordings[4];
    bool reads_config;
    const hs_option *options; /* its own; may be NULL */
    size_t options_size;
    const void *defaults; /* of its options; NULL for zeroes */
    bool (*run)(hs_call *call, hs_error *error);

    const struct hs_command *const *commands; /* up to a NULL */

    /* Gets the arguments after its name, unparsed, and returns the exit code. */
    int (*run_drop_in)(hs_arena *arena, const hs_strings *arguments);
} hs_command;

/* NULL if it has none. */
static inline const char *hs_command_description(hs_arena *arena, const hs_command *command)
{
    return command->describe ? command->describe(arena) : command->description;
}

typedef HS_LIST(const hs_option *) hs_option_list;

#endif
