/* The check of one target, as it goes from file to file. */
#ifndef HS_COMMANDS_CHECK_CHECKER_H
#define HS_COMMANDS_CHECK_CHECKER_H

#include "commands/check/checked.h"

struct hs_removed;

typedef struct hs_check_request {
    hs_strings files; /* if empty, the targets' files and Gradle's usual places are checked */
    const hs_settings *flags; /* the settings without hotset.yaml */
    bool is_staged, fixes;
    bool takes_all_targets;
} hs_check_request;

typedef struct hs_checker {
    hs_arena *arena;
    const hs_check_request *request;
    const hs_settings *settings;      /* of the target */
    const struct hs_removed *removed; /* the classes that the staged commit removes */
    hs_checked_profile checked;       /* the files so far, united */
    hs_matching matching;
    size_t startup_rules;                   /* those of `matching` that are not compiled */
    hs_profile startup;                     /* the startup lists among the files, united, */
    hs_strings startup_paths;               /* and their paths */
    HS_LIST(hs_checked_profile *) embedded; /* the sound profiles of the named packages */
    const hs_file *embedding_app; /* an --app beside the files that has a sound profile, or NULL */
    hs_names layouts;             /* those that have been told, by app and source */
    hs_stores *stores;            /* shared by the targets, so that each is opened once */
    bool has_unread;              /* some of the files could not be read, in whole or in part */
} hs_checker;

/* Whether the user asked for a comparison with the reference. Otherwise a drop is only a warning,
 * since the files may be just a part of what the reference holds. */
bool hs_checker_asks_to_compare(const hs_checker *check);

#endif
