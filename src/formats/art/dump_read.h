/* Reads what `profman --dump-only` prints, and so what plain `pm dump-profiles` writes. */
#ifndef HS_FORMATS_ART_DUMP_READ_H
#define HS_FORMATS_ART_DUMP_READ_H

#include "base/file.h"
#include "formats/art/dumped.h"
#include "formats/dex/app.h"

bool hs_art_dump_recognise(hs_bytes bytes);
/* `app` may have no dex files. Keys point into the file, and a message names it. */
bool hs_art_dump_read(hs_art_dumped *out, hs_arena *arena, const hs_file *file, const hs_app *app,
                      hs_error *error);

#endif
