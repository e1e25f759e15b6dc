/* Rules for classes whose source file the next commit deletes or moves. */
#ifndef HS_COMMANDS_CHECK_ANDROID_REMOVED_H
#define HS_COMMANDS_CHECK_ANDROID_REMOVED_H

#include "commands/check/findings.h"
#include "commands/check/staged.h"

struct hs_rule_file;

typedef struct hs_removed_class {
    const char *path;
    const char *new_path; /* NULL unless a class of its name is added elsewhere */
    hs_text new_name;
} hs_removed_class;

typedef struct hs_removed {
    hs_names names;
    HS_LIST(hs_removed_class) classes; /* numbered as `names` */
} hs_removed;

/* A class that a staged file still declares is not removed. */
bool hs_removed_find(hs_removed *out, const hs_staged *staged, hs_error *error);
void hs_check_removed(hs_findings *findings, const struct hs_rule_file *rules,
                      const hs_removed *removed);

#endif
