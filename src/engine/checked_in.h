/* A reference that is kept in a file, in place of a store. */
#ifndef HS_ENGINE_CHECKED_IN_H
#define HS_ENGINE_CHECKED_IN_H

#include "engine/products.h"

/* Reads and binds it; it may be empty. With --old-app, it is carried from that build. */
bool hs_checked_in_read(hs_reference *out, hs_build *build, const hs_file *file, hs_error *error);

/* Adds what its wildcard rules match to `by_wildcards` and `bound`: among the entries of a profile,
 * or in the app if `among` is NULL. */
bool hs_checked_in_cover(hs_reference *list, hs_build *build, const hs_profile *among,
                         hs_error *error);

/* The startup list that goes with it is the file that `--emit startup=` names. `has_fresh` says
 * whether the job has fresh rules for that. */
bool hs_checked_in_read_startup(hs_reference *out, hs_build *build, const hs_reference *reference,
                                bool has_fresh, hs_error *error);

/* Warns if --old-app or --old-mapping can have no effect. */
void hs_checked_in_tell_idle(const hs_settings *settings);

/* For the product that replaces the file that `before` was read from, if there is one. It is to
 * list `after`, and gets the file's comments and wildcard rules. With no `after`, the file is left
 * as it is. Where its wildcards are not expanded, the other copies of that list get the same text.
 */
bool hs_checked_in_keep(hs_products *products, hs_build *build, const hs_reference *before,
                        const hs_profile *after, hs_error *error);

#endif
