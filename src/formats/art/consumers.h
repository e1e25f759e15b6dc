/* The names that the readers of rules in an Android build refuse, and so fail the build. */
#ifndef HS_FORMATS_ART_CONSUMERS_H
#define HS_FORMATS_ART_CONSUMERS_H

#include "profile/profile.h"

/* Each takes a valid name with no wildcard. The result is NULL if the tool accepts it, and
 * otherwise says what it is, such as "a primitive class". */

/* profgen reads the baseline rules. It passes over an array class. */
const char *hs_art_refused_by_profgen(hs_kind kind, hs_text name);
/* R8 reads the startup profile. It takes an array class for the class of its elements. */
const char *hs_art_refused_by_r8(hs_kind kind, hs_text name);

/* hotset writes a startup list as it writes baseline rules, so both must accept the entry. */
bool hs_art_fits_startup_list(const hs_entry *entry);

#endif
