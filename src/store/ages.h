/* The ages of a record's entries and of their flags. They change with each update, so they have
 * a file of their own, and the lists stay the same. docs/store.md has the format. */
#ifndef HS_STORE_AGES_H
#define HS_STORE_AGES_H

#include "base/file.h"
#include "store/record.h"

/* 0 if no entry or flag has an age. */
uint32_t hs_ages_find_oldest(const hs_record *record);
void hs_ages_write(hs_buffer *out, const hs_record *record, uint32_t oldest);
/* Sets the age of each entry that `record` has. `oldest` is that of the record that was written. */
bool hs_ages_read(hs_record *record, const hs_file *file, uint32_t oldest, hs_error *error);

#endif
