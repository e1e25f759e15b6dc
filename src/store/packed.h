/* A large file of a record, kept gzipped under its name and a suffix. Private to this folder. */
#ifndef HS_STORE_PACKED_H
#define HS_STORE_PACKED_H

#include "base/file.h"

#define HS_PACKED_SUFFIX ".gz"

/* Replaces both with those of the gzipped file, if that is worth it. Returns whether it did. */
bool hs_packed_make(const char **name, hs_bytes *content, hs_arena *arena);
/* If the path has the suffix, replaces the bytes with what they inflate to. Damage is HS_IO. */
bool hs_packed_open(hs_file *file, hs_arena *arena, hs_error *error);

#endif
