/* A copy of a zip archive with some entries removed and others added. libzip cannot make it, since
 * it writes every header anew and knows nothing of alignment. */
#ifndef HS_BASE_ZIP_EDIT_H
#define HS_BASE_ZIP_EDIT_H

#include "base/bits.h"
#include "base/zip.h"
#include "base/zip_layout.h"

typedef struct hs_zip_edit {
    hs_bits removed;              /* by position in the directory */
    HS_LIST(hs_zip_member) added; /* they come last, stored, aligned to 4 and with a fixed date */
} hs_zip_edit;

/* Gives the copy in parts, most of which point into the archive. Entries keep their bytes and their
 * order, and stored ones their alignment: where one moves, the padding in its local header changes.
 * Bytes that belong to no entry are left out. The caller adds the file's name to a message. */
bool hs_zip_edit_apply(hs_texts *out, hs_arena *arena, const hs_zip_layout *layout,
                       const hs_zip_edit *edit, hs_error *error);

#endif
