/* The methods that a Java class file declares, so that patterns can be expanded before dexing. */
#ifndef HS_FORMATS_ART_CLASS_FILE_H
#define HS_FORMATS_ART_CLASS_FILE_H

#include "formats/art/candidates.h"

/* Adds them as methods of `class`, a descriptor. Nothing points into `bytes` afterwards.
 * The caller adds the file's name to a message. */
bool hs_class_file_list_methods(hs_candidates *into, hs_text class, hs_bytes bytes,
                                hs_error *error);

#endif
