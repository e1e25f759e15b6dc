/* Adding the methods and classes of one entry of a dump. Private to this folder. */
#ifndef HS_FORMATS_ART_DUMP_ITEMS_H
#define HS_FORMATS_ART_DUMP_ITEMS_H

#include "formats/art/dumped.h"
#include "formats/dex/app.h"

/* A list of an entry. */
typedef struct hs_art_dump_list {
    const char *label;
    hs_kind kind;
    uint8_t flags;
    bool is_no_preload;
} hs_art_dump_list;

typedef struct hs_art_dump_entry {
    hs_art_dumped *out;
    const hs_app *app;
    hs_buffer name;

    /* Of its profile. */
    hs_names extras;
    HS_LIST(uint32_t) positions; /* in the app, of each entry, if receivers need them */

    hs_art_dump_heading heading;
    uint32_t position; /* in the app, or HS_NONE */
    const hs_art_dump_list *list;
    hs_profile *names; /* the last of `out->named`, once this entry has a name there */
    hs_bits numbered;  /* the methods that are already counted as unusable */
} hs_art_dump_entry;

/* These add to the current list, and return what is wrong with the text, or NULL. The first takes
 * what follows the list's label, and the second a line below that. */
const char *hs_art_dump_add_indices(hs_art_dump_entry *entry, hs_text text);
const char *hs_art_dump_add_name(hs_art_dump_entry *entry, hs_text line);

#endif
