/* What a Java class file declares. All text is MUTF-8, as in a dex file, and points into the file.
 */
#ifndef HS_FORMATS_DEX_CLASS_FILE_H
#define HS_FORMATS_DEX_CLASS_FILE_H

#include "base/text.h"

typedef struct hs_class_member {
    hs_text name, signature;
    uint16_t access;
} hs_class_member;

/* Classes are named as `a/B`. A name that the file lacks is empty. */
typedef struct hs_class_file {
    hs_text name;
    hs_texts interfaces;
    HS_LIST(hs_class_member) methods;
    bool has_lambdas; /* or method references: D8 makes a class of each */
} hs_class_file;

/* Whether a JAR's entry of that name is one of its classes. */
bool hs_class_file_is_entry(const char *name);
/* The caller adds the file's name to a message. */
bool hs_class_file_read(hs_class_file *out, hs_arena *arena, hs_bytes bytes, hs_error *error);

static inline bool hs_class_member_has_code(const hs_class_member *method)
{
    enum { NATIVE = 0x100, ABSTRACT = 0x400 };
    return !(method->access & (NATIVE | ABSTRACT));
}

#endif
