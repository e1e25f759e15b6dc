/* Recognises and reads a file of program info, whichever form it is in. */
#ifndef HS_FORMATS_DARTINO_INFO_FILE_H
#define HS_FORMATS_DARTINO_INFO_FILE_H

#include "formats/dartino/info.h"

bool hs_dartino_info_recognise(hs_bytes bytes);
/* Reads any form. Strings may point into the file. */
bool hs_dartino_info_read(hs_dartino_info *out, hs_arena *arena, const hs_file *file,
                          hs_error *error);

#endif
