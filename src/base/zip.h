/* Zip archives in memory. Messages name the entry; the caller adds the file. */
#ifndef HS_BASE_ZIP_H
#define HS_BASE_ZIP_H

#include "base/text.h"

/* 1 January 1981, the date that Android's build tools give every entry. */
#define HS_ZIP_FIXED_DATE (1 << 9 | 1 << 5 | 1)

typedef struct hs_zip hs_zip;

typedef struct hs_zip_entry {
    const char *name;
    uint64_t index;
    uint64_t size, packed_size;
    uint32_t crc;
    int method; /* 0 if it is stored as it is */
} hs_zip_entry;

typedef struct hs_zip_member {
    const char *name;
    hs_bytes content;
} hs_zip_member;

bool hs_zip_recognise(hs_bytes bytes);
/* Reads only the directory. The archive is closed with the arena; `bytes` must last as long. */
bool hs_zip_open(hs_zip **out, hs_arena *arena, hs_bytes bytes, hs_error *error);

size_t hs_zip_count(hs_zip *zip);
const char *hs_zip_name(hs_zip *zip, size_t index);
/* False if there is no such entry. */
bool hs_zip_find(hs_zip_entry *out, hs_zip *zip, const char *name);

/* An entry's content, checked against its CRC: hs_zip_take, then hs_zip_unpack. That of a stored
 * entry may point into the archive's bytes. */
bool hs_zip_read(hs_bytes *out, hs_arena *arena, hs_zip *zip, const hs_zip_entry *entry,
                 hs_error *error);
/* An entry's bytes as they are packed: in the archive if they can be found there, or else a copy.
 */
bool hs_zip_take(hs_bytes *out, hs_arena *arena, hs_zip *zip, const hs_zip_entry *entry,
                 hs_error *error);
/* The slow half, which needs no archive and so can run on any thread. */
bool hs_zip_unpack(hs_bytes *out, hs_arena *arena, hs_bytes packed, const hs_zip_entry *entry,
                   hs_error *error);

/* An archive of stored entries with a fixed date: the same bytes on every run. */
bool hs_zip_write(hs_bytes *out, hs_arena *arena, const hs_zip_member *members, size_t count,
                  hs_error *error);

#endif
