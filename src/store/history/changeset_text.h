/* A changeset as fields of a run's note. docs/store.md has the format. Private to the store. */
#ifndef HS_STORE_HISTORY_CHANGESET_TEXT_H
#define HS_STORE_HISTORY_CHANGESET_TEXT_H

#include "base/buffer.h"
#include "store/history/changeset.h"

/* Each field comes after a space. */
void hs_changeset_write(hs_buffer *out, const hs_changeset *changeset);
/* Passes over what it does not understand. */
hs_changeset hs_changeset_read(hs_arena *arena, hs_text fields);

#endif
