/* From source names to the indices of one build. Only what the app defines is bound. */
#ifndef HS_FORMATS_ART_BIND_H
#define HS_FORMATS_ART_BIND_H

#include "formats/art/metadata.h"
#include "formats/art/profile.h"
#include "formats/dex/symbols.h"

/* Sets each entry's presence; what D8 has yet to make of a library is HS_UNCHECKED. Assigns inline
 * caches that have no pc to their calls, and drops the caches of code that has changed. */
void hs_art_bind(hs_profile *profile, const hs_symbols *symbols);
/* The same for what hs_art_name has just named, most of which it has bound too. */
void hs_art_bind_rest(hs_profile *profile, const hs_symbols *symbols);

/* A rule binds a class that R8 has numbered only if it is marked as recorded. This marks rules that
 * fit the app so well that they are a recording of it, saved as text. Otherwise it returns how many
 * of their methods only share a number with the app's. */
size_t hs_art_mark_if_recorded(hs_profile *rules, hs_symbols *symbols);

/* Converts a bound profile to a settled binary profile of `version`, with that version's keys. It
 * adds what the profile implies, and lists only the dex files that it has entries for. */
hs_art_profile hs_art_index(hs_arena *arena, const hs_profile *profile, hs_symbols *symbols,
                            hs_art_version version);
/* The same in version 010, without what it implies. */
hs_art_profile hs_art_index_listed(hs_arena *arena, const hs_profile *profile, hs_symbols *symbols);

/* Sets `code_bytes` in each bound method. A method of the app counts for its first name alone, and
 * one that is only implied for the entry that implies it. */
void hs_art_measure_entries(hs_profile *bound, hs_symbols *symbols);

/* Makes version 2 metadata for a profile of the app. The profile's version is 005 or later. */
hs_art_metadata hs_art_metadata_of(hs_arena *arena, const hs_art_profile *profile,
                                   const hs_app *app);

#endif
