/* The list of hot functions as text, one name on each line. A byte that a line cannot hold, such as
 * a control character, is written as \xNN. */
#ifndef HS_FORMATS_DARTINO_LIST_H
#define HS_FORMATS_DARTINO_LIST_H

#include "base/file.h"
#include "profile/profile.h"

/* The first line of a list that could not be recognised by its names alone. */
#define HS_DARTINO_HEADING "# Hot Dartino functions"

bool hs_dartino_list_recognise(hs_bytes bytes);
/* Adds to `profile` and seals it. Names may point into the file. */
bool hs_dartino_list_read(hs_profile *profile, const hs_file *file, hs_error *error);
void hs_dartino_list_write(hs_buffer *out, const hs_profile *profile);

#endif
