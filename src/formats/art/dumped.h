/* What a dump holds, once it is read. */
#ifndef HS_FORMATS_ART_DUMPED_H
#define HS_FORMATS_ART_DUMPED_H

#include "formats/art/dump_syntax.h"

/* A dex file that the app lacks, and the names that the dump gives for it. */
typedef struct hs_art_dumped_names {
    hs_art_dump_heading heading;
    hs_profile names; /* sealed */
} hs_art_dumped_names;

/* The union of all the profiles in a dump. It gives a dex file's content by name if profman had
 * that file, and otherwise by index. The receivers of inline caches are always indices. */
typedef struct hs_art_dumped {
    /* Of the app's dex files, by name or by index; as from hs_art_profile_of_app. */
    hs_art_profile adopted;
    hs_names matched_apks; /* the APKs of those */
    /* The rest is of other dex files. */
    HS_LIST(hs_art_dumped_names) named;
    hs_art_dump_heading first_numbered; /* with no key if none is given by index */
    hs_profile_size unusable;           /* what is given by index */
    size_t no_preload;                  /* classes, of any dex file */
} hs_art_dumped;

#endif
