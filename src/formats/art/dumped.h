/* What a dump holds, once it is read. */
#ifndef HS_FORMATS_ART_DUMPED_H
#define HS_FORMATS_ART_DUMPED_H

#include "formats/art/dump_syntax.h"

/* The union of all the profiles in a dump. It gives a dex file's content by name if profman had
 * that file, and otherwise by index. The receivers of inline caches are always indices. */
typedef struct hs_art_dumped {
    /* Of the app's dex files, by name or by index; as from hs_art_profile_of_app. */
    hs_art_profile adopted;
    /* The rest is of other dex files. Each heading is that of the first with such content, and has
     * no key if there is none. */
    hs_profile named; /* sealed */
    hs_art_dump_heading first_named, first_numbered;
    hs_profile_size unusable; /* what is given by index */
    size_t no_preload;        /* classes, of any dex file */
} hs_art_dumped;

#endif
