/* Program info as JSON, in its first form and in the later one. */
#ifndef HS_FORMATS_DARTINO_JSON_H
#define HS_FORMATS_DARTINO_JSON_H

#include "formats/dartino/info.h"

bool hs_dartino_json_recognise(hs_bytes bytes);
/* Fills an empty *out. */
bool hs_dartino_json_read(hs_dartino_info *out, hs_arena *arena, const hs_file *file,
                          hs_error *error);
/* Writes the later form if `info` has it, and otherwise the first, formatted as Dartino does. */
hs_bytes hs_dartino_json_write(hs_arena *arena, const hs_dartino_info *info);

#endif
