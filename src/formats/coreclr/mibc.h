/* The ReadyToRun compiler's profile: an assembly whose IL lists methods, in groups by the
 * assemblies that they need. It may be alone in a zip, as an entry that is named after the file. */
#ifndef HS_FORMATS_CORECLR_MIBC_H
#define HS_FORMATS_CORECLR_MIBC_H

#include "formats/coreclr/method.h"

#define HS_MIBC_DICTIONARY "AssemblyDictionary"
#define HS_MIBC_ENTRY_SUFFIX ".dll"

typedef struct hs_mibc_group {
    hs_text name;
    size_t entry_count;
} hs_mibc_group;

typedef struct hs_mibc {
    const char *entry; /* its name in the zip; NULL if it is bare */
    HS_LIST(hs_mibc_group) groups;
    hs_texts settings;             /* of its MibcConfig: names and values, in turn */
    hs_coreclr_methods methods;    /* each once, and found in the profile's own assembly */
    size_t unnamed;                /* entries that are of an array, or whose signature is damaged */
    size_t weighted, instrumented; /* entries with that data, which is not read */
} hs_mibc;

/* Whether a PE file is a profile, and not a program. */
bool hs_mibc_is_bare(hs_bytes bytes);
bool hs_mibc_recognise(hs_bytes bytes);
/* *out points into `bytes`. The caller names the file. */
bool hs_mibc_read(hs_mibc *out, hs_arena *arena, hs_bytes bytes, hs_error *error);

/* A bare profile. The methods must have been found, and have no untold argument. */
bool hs_mibc_write(hs_bytes *out, hs_arena *arena, const hs_coreclr_methods *methods,
                   hs_error *error);

#endif
