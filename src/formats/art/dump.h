/* A binary profile as profman prints it. Names stay in the dex files' MUTF-8. */
#ifndef HS_FORMATS_ART_DUMP_H
#define HS_FORMATS_ART_DUMP_H

#include "base/runs.h"
#include "formats/art/profile.h"
#include "formats/dex/app.h"

/* Prints the whole profile: by name for the app's dex files, and by index for the others. */
void hs_art_dump(hs_buffer *out, const hs_art_profile *profile, const hs_app *app);

/* Appends its rules to `out`, in runs that are not empty. For each dex file it uses the first entry
 * that has the file's key. Receivers are sorted by index, or else by name. */
void hs_art_dump_rules(hs_sorted_runs *out, hs_arena *arena, const hs_art_profile *profile,
                       const hs_app *app, bool sorts_by_name);

#endif
