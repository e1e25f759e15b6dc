/* A profile as sorted lines, which git deltas well: flags, a name, and attributes between tabs. */
#ifndef HS_STORE_ENTRIES_H
#define HS_STORE_ENTRIES_H

#include "base/lines.h"
#include "profile/profile.h"

/* Leaves out the ages: see ages.h. */
void hs_entries_write(hs_buffer *out, const hs_profile *profile);
/* One of those lines. `above` is the origin of the entry before it, or NULL. */
void hs_entries_write_line(hs_buffer *out, const hs_entry *entry, const hs_origin *above);
/* Adds the remaining lines to `out` and seals it. Names point into the file. */
bool hs_entries_read(hs_profile *out, hs_lines *lines, hs_error *error);

/* The first two fields of a line: the flags or the kind, and the name. */
void hs_entries_write_name(hs_buffer *out, const hs_entry *entry);
bool hs_entries_take_name(hs_entry *out, hs_arena *arena, hs_text *line, hs_error *error);

#endif
