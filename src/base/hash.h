/* XXH3. Its values are stored in records, so they must never change. Not for secrets. */
#ifndef HS_BASE_HASH_H
#define HS_BASE_HASH_H

#include "base/file.h"

/* 128 bits, as a string of hexadecimal digits. */
typedef struct hs_digest {
    char hex[33];
} hs_digest;

/* To hash several parts, pass each result on as the next seed. */
uint64_t hs_hash(hs_bytes bytes, uint64_t seed);
hs_digest hs_digest_of(hs_bytes bytes);
/* The same value, without keeping a large file in memory. */
hs_digest hs_digest_of_file(const hs_file *file);

#endif
