/* The dex code of the methods that a profile lists. It is the measure of a profile's cost. */
#ifndef HS_FORMATS_ART_LISTED_CODE_H
#define HS_FORMATS_ART_LISTED_CODE_H

#include "formats/art/profile.h"
#include "formats/dex/app.h"

typedef struct hs_art_listed_method {
    hs_dex_ref id;
    uint32_t code_bytes;
    uint8_t flags;
} hs_art_listed_method;

typedef struct hs_art_listed_code {
    HS_LIST(hs_art_listed_method) methods; /* each once, whatever its flags */
    uint64_t code_bytes;
} hs_art_listed_code;

/* `indexed` is what hs_art_index gives for the app. The result is in its arena. */
hs_art_listed_code hs_art_list_code(const hs_art_profile *indexed, const hs_app *app);

#endif
