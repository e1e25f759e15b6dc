/* Mono's AOT profile, .aprof or .aotprofile, as lists of records that refer to one another by
 * position. Names are spelled as in the file. */
#ifndef HS_FORMATS_MONO_APROF_H
#define HS_FORMATS_MONO_APROF_H

#include "base/buffer.h"
#include "base/limits.h"
#include "base/names.h"

/* Records share their type arguments, so a small file can spell names of any length. */
#define HS_MAX_APROF_NAME_BYTES (256 * HS_MIB)

typedef struct hs_aprof_image {
    hs_text name; /* the assembly's simple name */
    hs_text mvid; /* tells one build of it from another; the AOT compiler ignores it */
    bool is_listed;
} hs_aprof_image;

/* The type arguments of a generic instance; none for anything else. */
typedef struct hs_aprof_instance {
    const uint32_t *types;
    uint32_t count;
} hs_aprof_instance;

typedef struct hs_aprof_type {
    uint32_t image;
    hs_aprof_instance instance; /* only earlier types */
    hs_text name;               /* "Ns.Outer/Inner", or ".Program" with no namespace */
    bool is_listed;             /* false if it is only there for other records to refer to */
} hs_aprof_type;

typedef struct hs_aprof_method {
    uint32_t type;
    hs_aprof_instance instance;
    uint32_t parameter_count;
    hs_text name;
    hs_text signature; /* "int(string,bool)" */
} hs_aprof_method;

typedef struct hs_aprof {
    hs_arena *arena; /* the only field to set at first */
    HS_LIST(hs_aprof_image) images;
    HS_LIST(hs_aprof_type) types;
    HS_LIST(hs_aprof_method) methods;
    hs_names image_keys, type_keys, method_keys; /* of what was interned or united */
} hs_aprof;

bool hs_aprof_recognise(hs_bytes bytes);
/* Every record is listed, and its names point into `bytes`. The caller names the file. */
bool hs_aprof_read(hs_aprof *out, hs_arena *arena, hs_bytes bytes, hs_error *error);
/* The listed images and types, the methods, and what they refer to. */
hs_bytes hs_aprof_write(hs_arena *arena, const hs_aprof *aprof);

/* The position of a type, which is added, unlisted, if it is new. There is one image for each
 * assembly name, since the compiler resolves only one. Borrows its arguments. Not for a profile
 * that was read. */
uint32_t hs_aprof_intern(hs_aprof *aprof, hs_text assembly, hs_text name,
                         hs_aprof_instance instance);
/* Appends the records of `from` that are new by name. `into` is made by this alone. */
void hs_aprof_unite(hs_aprof *into, const hs_aprof *from);

static inline hs_text hs_aprof_assembly_of(const hs_aprof *aprof, uint32_t type)
{
    return aprof->images.items[aprof->types.items[type].image].name;
}

#endif
