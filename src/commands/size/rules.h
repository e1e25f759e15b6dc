/* A row for each rule. */
#ifndef HS_COMMANDS_SIZE_RULES_H
#define HS_COMMANDS_SIZE_RULES_H

#include "commands/size/rows.h"
#include "engine/runtime.h"

/* One profile, with the file that it was read from. A record has no file. */
typedef struct hs_size_source {
    const hs_file *file;
    const hs_profile *listed; /* under the names that it has there, unless those were translated */
    const hs_profile *bound;  /* under their names in this build */
} hs_size_source;

/* Adds a row for each rule for methods that is written in the file, if it is text or a library.
 * Unites the methods that no such rule brings into `unwritten`. */
bool hs_size_add_rules(hs_size_table *table, hs_profile *unwritten, hs_build *build,
                       const hs_size_source *source, hs_error *error);
/* Adds a row for each entry, spelled as an exact rule. */
void hs_size_add_entries(hs_size_table *table, const hs_profile *methods);

/* Adds the number of the file's wildcard rules that match nothing to *count. */
bool hs_size_count_idle_patterns(size_t *count, hs_build *build, const hs_file *file,
                                 hs_error *error);

#endif
