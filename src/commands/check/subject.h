/* A profile that is judged as a whole: a target's files together, or what a package embeds. */
#ifndef HS_COMMANDS_CHECK_SUBJECT_H
#define HS_COMMANDS_CHECK_SUBJECT_H

#include "commands/check/findings.h"
#include "commands/check/sheet.h"
#include "engine/runtime.h"

typedef struct hs_subject {
    hs_findings *findings;
    hs_build *build;        /* with a runtime */
    const char *path;       /* where findings about the whole are reported */
    hs_profile profile;     /* bound */
    hs_rule_lines patterns; /* those that no app has expanded */
    bool is_compiled;       /* it came as a binary profile, whose size has been checked */
} hs_subject;

/* How many rules an app was asked for, and how many of them it lacks. */
typedef struct hs_matching {
    size_t rules, unmatched;
} hs_matching;

/* The sheet's entries, bound to the subject's build. Reports and counts what matches nothing. */
hs_profile hs_check_match(hs_matching *matching, hs_subject *subject, const hs_sheet *sheet);
/* The same for a subject that has been read from another format, and so has no lines. */
void hs_check_entries(hs_matching *matching, const hs_subject *subject);
void hs_check_matching(const hs_subject *subject, hs_matching matching);

/* A required rule that is no rule is HS_USAGE. */
bool hs_check_required(const hs_subject *subject, hs_error *error);
bool hs_check_budgets(const hs_subject *subject, hs_error *error);
void hs_check_method_count(const hs_subject *subject, uint64_t count);
void hs_check_compiled_size(const hs_subject *subject, uint64_t size);

/* Compares the hot methods of two bound profiles. `name` says what `before` is. */
void hs_check_drop(const hs_subject *subject, const hs_profile *after, const hs_profile *before,
                   const char *name, hs_severity severity);
/* The same for `after` and the target's reference, if it has one. Unless `is_asked_for`, a drop and
 * a reference that cannot be read are only warnings. */
bool hs_check_against_reference(const hs_subject *subject, const hs_profile *after,
                                bool is_asked_for, hs_error *error);

/* Checks the profile that one of the build's apps embeds. False if it has none; *is_sound says
 * whether it can be read, and is of this build. */
bool hs_check_embedded(bool *is_sound, hs_subject *subject, const hs_file *package);

#endif
