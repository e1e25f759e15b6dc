/* Which records aprofutil's filters keep, and the lines that it lists and matches them by. */
#ifndef HS_COMPAT_APROFUTIL_SELECT_H
#define HS_COMPAT_APROFUTIL_SELECT_H

#include "compat/aprofutil/flags.h"
#include "formats/mono/aprof.h"

/* Positions of images, of types and of methods, each in the order to list them. */
typedef struct hs_selection {
    HS_LIST(uint32_t) parts[HS_PART_COUNT];
} hs_selection;

typedef struct hs_selector hs_selector;

bool hs_selector_compile(hs_selector **out, hs_arena *arena, const hs_aprofutil *job,
                         hs_error *error);
bool hs_selector_apply(hs_selection *out, hs_selector *selector, const hs_aprof *aprof,
                       hs_error *error);

void hs_aprofutil_spell(hs_buffer *out, const hs_aprof *aprof, hs_part part, uint32_t position);

#endif
