/* The limits on a profile's bytes and on the code that it lists. */
#ifndef HS_COMMANDS_CHECK_ANDROID_SIZE_H
#define HS_COMMANDS_CHECK_ANDROID_SIZE_H

#include "commands/check/checked.h"

/* Compiles the profile for its app, and holds it to max-code-bytes and max-profile-bytes. Does
 * nothing unless the app is dex files. */
bool hs_check_size(hs_checked_profile *checked, hs_error *error);
void hs_check_compiled_size(hs_checked_profile *checked, uint64_t size);
/* Checks the size of a file if it is a binary profile. Sets *lacks_names if it is one and there is
 * no app, so that nothing more can be checked. Fails if it is damaged. */
bool hs_check_binary(bool *lacks_names, hs_checked_profile *checked, const hs_file *file,
                     hs_error *error);

#endif
