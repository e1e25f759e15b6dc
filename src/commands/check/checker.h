/* The check of one target, as it goes from file to file. */
#ifndef HS_COMMANDS_CHECK_CHECKER_H
#define HS_COMMANDS_CHECK_CHECKER_H

#include "commands/check/checked.h"
#include "commands/check/files.h"
#include "engine/target.h"

struct hs_removed;

typedef struct hs_check_request {
    hs_strings files; /* if empty, the targets' files and Gradle's usual places are checked */
    const hs_settings *flags; /* the settings without hotset.yaml */
    bool is_staged, fixes;
    bool takes_all_targets;
} hs_check_request;

/* One of the files that a target's profile is made of. */
typedef struct hs_checked_part {
    hs_check_file file;
    hs_profile profile;   /* bound */
    hs_profile committed; /* as HEAD has it, if the commit changes any of the files */
    bool has_wildcards;   /* that no app was there to expand */
} hs_checked_part;

typedef HS_LIST(hs_checked_part) hs_checked_parts;

typedef struct hs_checker {
    hs_arena *arena;
    const hs_check_request *request;
    const hs_settings *settings;      /* of the target */
    const struct hs_removed *removed; /* the classes that the staged commit removes */
    hs_checked_profile checked;       /* the files so far, united */
    hs_matching matching;
    size_t startup_rules;   /* those of `matching` that are not compiled */
    hs_checked_parts parts; /* of `checked` */
    hs_stores *stores;      /* shared by the targets, so that each is opened once */
    bool has_unread;        /* some of the files could not be read, in whole or in part */
} hs_checker;

void hs_checker_add_part(hs_checker *check, hs_checked_part part);
/* Whether the user asked for a comparison with the reference. Otherwise a drop is only a warning,
 * since the files may be just a part of what the reference holds. */
bool hs_checker_asks_to_compare(const hs_checker *check);

#endif
