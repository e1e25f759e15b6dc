/* Holding a package's profile to what androidx.profileinstaller and ART demand. */
#ifndef HS_COMMANDS_CHECK_ANDROID_EMBEDDED_H
#define HS_COMMANDS_CHECK_ANDROID_EMBEDDED_H

#include "commands/check/checked.h"

typedef struct hs_embedded {
    bool is_present;
    bool is_sound;             /* it can be read, is of this build, and has entries */
    const char *obstacle;      /* why nothing would install it, or NULL */
    unsigned metadata_version; /* of its .profm; 0 unless that is there and fits it */
    uint64_t size;             /* inflated */
} hs_embedded;

/* `package` is one of the build's apps. The profile's being empty is an error if it
 * `needs_entries`. */
hs_embedded hs_check_embedded(const hs_checked_profile *checked, const hs_file *package,
                              bool needs_entries);

#endif
