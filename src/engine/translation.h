/* From a minifier's short names to source names, for what was written without the mapping. */
#ifndef HS_ENGINE_TRANSLATION_H
#define HS_ENGINE_TRANSLATION_H

#include "engine/runtime.h"
#include "store/record.h"

/* Whether the record has short names that the build's mapping is to translate. They mean other code
 * in each build, so it translates only those of its own. A bundle's mapping comes unasked, so with
 * that a record of an earlier build is carried first. */
bool hs_translation_is_due(const hs_record *record, hs_build *build);
/* The record has been carried to the build as if that had no mapping. What the build lacks is left
 * out. */
void hs_translate_record(hs_record *record, hs_build *build);

/* Does nothing unless the app is a bundle with its own mapping, and the rules have its short names.
 */
void hs_translate_fresh(hs_profile *profile, hs_build *build, const char *path);
/* The same with any mapping, for a job that keeps nothing. What it translates, it binds. */
void hs_translate_list(hs_profile *profile, hs_build *build, const char *path);
/* Gives source names to a profile that is known to have the names of some build's dex files. False
 * if they are not this build's, which must have a mapping. */
bool hs_translate_of_build(hs_profile *profile, hs_build *build, const char *name);

#endif
