/* sizes.bin: what each entry of the reference, and each pending one, is in the record's build. It
 * is apart from the lists so that those stay the same when only the code changes. */
#ifndef HS_STORE_SIZES_H
#define HS_STORE_SIZES_H

#include "base/file.h"
#include "store/record.h"

/* Writes nothing if no entry has a size or is unbound. */
void hs_sizes_write(hs_buffer *out, const hs_record *record);
/* For a record whose lists have been read. */
bool hs_sizes_read(hs_record *record, const hs_file *file, hs_error *error);

#endif
