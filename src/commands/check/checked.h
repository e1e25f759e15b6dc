/* A profile that is checked as a whole: a target's files together, or what an app embeds. */
#ifndef HS_COMMANDS_CHECK_CHECKED_H
#define HS_COMMANDS_CHECK_CHECKED_H

#include "commands/check/findings.h"
#include "engine/runtime.h"

typedef struct hs_checked_profile {
    hs_findings *findings;
    hs_build *build;    /* with a runtime */
    const char *path;   /* where findings about the whole are reported */
    hs_profile profile; /* bound */
    hs_texts wildcards; /* the rules that no app was there to expand */
    bool is_compiled;   /* it came as a binary profile, whose size has been checked */
} hs_checked_profile;

/* How many rules were looked up in the app, and how many of them it lacks. */
typedef struct hs_matching {
    size_t rules, unmatched;
} hs_matching;

/* Reads a file of any format, and binds it. */
bool hs_check_read_profile(hs_profile *out, hs_build *build, const hs_file *file, hs_error *error);

/* Reports and counts the entries that the app lacks, for a profile that has no lines to point at.
 */
void hs_check_entries(hs_matching *matching, const hs_checked_profile *checked);
/* Holds the counts against max-unmatched and max-unmatched-percent. */
void hs_check_matching(const hs_checked_profile *checked, hs_matching matching);
/* Warns if the profile has a minifier's names, and there is no mapping. */
void hs_check_short_names(const hs_checked_profile *checked);

/* Reports each require-rule that it lacks. It is HS_USAGE if one is no rule. */
bool hs_check_required(const hs_checked_profile *checked, hs_error *error);

/* The name of the first app, for messages. */
const char *hs_checked_app_name(const hs_checked_profile *checked);

/* Reports a size above its limit. `what` is the unit, and `key` the limit's setting. */
void hs_check_limit(const hs_checked_profile *checked, uint64_t size, const char *what,
                    uint32_t limit, const char *key);
void hs_check_method_count(const hs_checked_profile *checked, uint64_t count);
/* The same for the profile's own methods, less those that the app lacks. */
void hs_check_methods(const hs_checked_profile *checked);

#endif
