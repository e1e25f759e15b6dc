/* The files of a record: record.json, the lists whose lengths it states, and the files whose
 * digests it states. */
#ifndef HS_STORE_PARTS_H
#define HS_STORE_PARTS_H

#include "base/file.h"
#include "store/record.h"

typedef enum hs_record_part {
    HS_RECORD_JSON,
    HS_RECORD_GONE,
    HS_RECORD_CHANGE_LISTS,
    HS_RECORD_REFERENCE,
    HS_RECORD_PENDING,
    HS_RECORD_MERGED,
    HS_RECORD_OUTLINE,
    HS_RECORD_SIZES,
    HS_RECORD_AGES,
    HS_RECORD_STARTUP,
    HS_RECORD_STARTUP_PENDING,
    HS_RECORD_PART_COUNT,
} hs_record_part;

extern const char *const hs_record_part_names[HS_RECORD_PART_COUNT];

/* Whether a record may lack the file. */
static inline bool hs_record_part_is_optional(hs_record_part part)
{
    return part == HS_RECORD_CHANGE_LISTS || part >= HS_RECORD_OUTLINE;
}

static inline hs_arena *hs_record_arena_of(const hs_record *record, hs_record_part part)
{
    return part == HS_RECORD_OUTLINE && record->outline_arena ? record->outline_arena
                                                              : record->reference.arena;
}

typedef struct hs_record_files {
    size_t count; /* the first so many parts are written */
    const char *names[HS_RECORD_PART_COUNT];
    hs_bytes contents[HS_RECORD_PART_COUNT];
} hs_record_files;

/* Uses the lowest format that holds the record, so that earlier releases read what they can. The
 * files may point to its outline, and to the change list of its only run. */
void hs_record_encode(hs_record_files *out, hs_arena *arena, const hs_record *record,
                      bool compresses);

/* Fills a new record, whose target and revision are set, from the first `count` parts. The record
 * points into the parts, which may be gzipped. Damage is HS_IO. */
bool hs_record_decode(hs_record *out, const hs_file *parts, size_t count, hs_error *error);

/* Rewrites the error to say that the record is damaged, and adds a hint. Returns false. */
bool hs_record_fail_damaged(const hs_record *record, hs_error *error);

#endif
