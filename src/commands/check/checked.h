/* A profile that is checked as a whole: a target's files together, or what an app embeds. */
#ifndef HS_COMMANDS_CHECK_CHECKED_H
#define HS_COMMANDS_CHECK_CHECKED_H

#include "commands/check/files.h"
#include "commands/check/findings.h"
#include "commands/check/reference.h"

/* One of the files that a profile is made of. */
typedef struct hs_checked_part {
    hs_check_file file;
    hs_profile profile;   /* bound */
    hs_profile committed; /* as HEAD has it, if the commit changes any of the files */
    bool is_binary;       /* it goes by index, so it does not matter if its names are short */
    bool has_wildcards;   /* that no app was there to expand */
} hs_checked_part;

typedef HS_LIST(hs_checked_part) hs_checked_parts;

/* What the budgets are held against. */
typedef struct hs_checked_size {
    uint64_t methods, classes;
    bool has_code; /* there are dex files to measure it in */
    uint64_t code_bytes;
    uint64_t compiled_bytes; /* 0 if it is not known */
} hs_checked_size;

typedef struct hs_checked_profile {
    hs_findings *findings;
    hs_build *build; /* with a runtime */
    /* Where a finding about the whole is reported, unless one part has more to do with it. With
     * parts, it is the one with the most entries. */
    const char *path;
    size_t most_entries;
    hs_profile profile; /* bound */
    hs_checked_parts parts;
    hs_texts wildcards; /* the rules that no app was there to expand */
    bool is_compiled;   /* it came as a binary profile, whose size has been checked */
    hs_checked_size size;
    hs_check_reference reference; /* with no name unless it was compared with one */
} hs_checked_profile;

/* How many rules were looked up in the app, and how many of them it lacks. */
typedef struct hs_matching {
    size_t rules, unmatched;
    const char *worst_path; /* the file with the most that are unmatched, */
    size_t worst;           /* and how many it has */
} hs_matching;

/* A part's share in some figure of the whole. */
typedef uint64_t hs_weigh(const hs_checked_profile *checked, const hs_checked_part *part);

void hs_checked_add_part(hs_checked_profile *checked, hs_checked_part part);
/* The path of the first part that weighs most; `checked->path` if there are no parts. */
const char *hs_checked_find_heaviest(const hs_checked_profile *checked,
                                     const hs_checked_parts *parts, hs_weigh *weigh);
hs_weigh hs_checked_weigh_entries;

/* `checked->path` if there are no parts. */
hs_strings hs_checked_list_paths(const hs_checked_profile *checked, const hs_checked_parts *parts);
/* Starts a finding at one of `parts` that is about them all. */
const char *hs_checked_subject(const hs_checked_profile *checked, const hs_checked_parts *parts);
/* For messages: the files that the profile is made of. */
const char *hs_checked_name(const hs_checked_profile *checked);
/* For messages, in the singular. It names all of the app's files. */
const char *hs_checked_app_name(const hs_checked_profile *checked);

void hs_matching_add_unmatched(hs_matching *matching, const char *path, size_t count);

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

#endif
