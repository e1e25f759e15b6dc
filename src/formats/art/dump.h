/* A binary profile as profman prints it. Names stay in the dex files' MUTF-8. */
#ifndef HS_FORMATS_ART_DUMP_H
#define HS_FORMATS_ART_DUMP_H

#include "formats/art/profile.h"
#include "formats/dex/app.h"

/* Everything in it: by name for the entries that are of the app, by index for the others. */
void hs_art_dump(hs_buffer *out, const hs_art_profile *profile, const hs_app *app);

/* A rule a line, in no order, from the first entry that has the key of each dex file. */
void hs_art_dump_rules(hs_buffer *out, const hs_art_profile *profile, const hs_app *app);

#endif
