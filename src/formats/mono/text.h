/* Mono's methods.txt: an entry's name a line, among blank lines and # comments. */
#ifndef HS_FORMATS_MONO_TEXT_H
#define HS_FORMATS_MONO_TEXT_H

#include "base/file.h"
#include "formats/mono/entry.h"

bool hs_mono_recognise_text(hs_bytes bytes);
/* A message names the file and the line. */
bool hs_mono_read_text(hs_aprof *out, hs_arena *arena, const hs_file *file, hs_error *error);

#endif
