/* Where each record of a zip archive lies, which libzip does not tell. All text points into the
 * archive. */
#ifndef HS_BASE_ZIP_LAYOUT_H
#define HS_BASE_ZIP_LAYOUT_H

#include "base/cursor.h"

#define HS_ZIP_LOCAL_MAGIC HS_TEXT("PK\3\4")
#define HS_ZIP_CENTRAL_MAGIC HS_TEXT("PK\1\2")
#define HS_ZIP_END_MAGIC HS_TEXT("PK\5\6")
#define HS_ZIP64_END_MAGIC HS_TEXT("PK\6\6")
#define HS_ZIP64_LOCATOR_MAGIC HS_TEXT("PK\6\7")

/* In place of a size or an offset that is in a zip64 record. */
#define HS_ZIP64_MARK UINT32_MAX

enum { HS_ZIP64_FIELD = 1, HS_ZIP_LOCAL_BYTES = 30, HS_ZIP_CENTRAL_BYTES = 46 };

/* An entry's local header, or its record in the directory. */
typedef struct hs_zip_header {
    hs_bytes fixed; /* the part before the name */
    hs_text name;
    hs_bytes extra;
    hs_text comment; /* only in the directory */
} hs_zip_header;

typedef struct hs_zip_record {
    hs_zip_header central, local;
    uint64_t offset;      /* of the local header */
    hs_bytes data;        /* as it is packed, with the data descriptor if there is one */
    hs_bytes zip64_sizes; /* those that the directory has in a zip64 field */
    bool is_stored;
} hs_zip_record;

typedef struct hs_zip_layout {
    HS_LIST(hs_zip_record) records; /* in the order of the directory */
    hs_zip_record **by_offset;      /* the same, in the order of the file */
    hs_bytes before_directory;      /* what lies between the last entry and the directory */
    hs_text comment;
} hs_zip_layout;

/* Fails if entries overlap. The caller adds the file's name to a message. */
bool hs_zip_layout_read(hs_zip_layout *out, hs_arena *arena, hs_bytes bytes, hs_error *error);

/* Whether the last of these bytes are a whole local header, of an entry with that name. */
bool hs_zip_ends_with_header(hs_bytes bytes, hs_text name);

typedef struct hs_zip_field {
    uint16_t id;
    hs_bytes content;
} hs_zip_field;

/* Takes the next field off a header's extra bytes. False at their end, and at a rest that is no
 * field, such as zipalign's padding. */
bool hs_zip_take_field(hs_zip_field *out, hs_bytes *extra);
/* The content of the first field with that id; empty if there is none. */
hs_bytes hs_zip_find_field(hs_bytes extra, uint16_t id);

#endif
