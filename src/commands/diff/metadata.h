/* The sides of a comparison of .profm files, which list a profile's classes. */
#ifndef HS_COMMANDS_DIFF_METADATA_H
#define HS_COMMANDS_DIFF_METADATA_H

#include "commands/diff/side.h"

/* Reads a .profm, or the one in an archive, into `indexed`: as a profile of version 001, whose
 * classes are numbered alike. Sets `metadata_version`. `other` is the name of the other side. */
bool hs_side_read_metadata(hs_side *side, const char *other, hs_error *error);
/* Sets `profile` to its classes by their names in the build, which has an app. It fails only if the
 * file does not fit that. */
bool hs_side_name_metadata(hs_side *side, const hs_build *build, hs_error *error);

#endif
