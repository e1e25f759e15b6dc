/* Changing a list that people edit too, so that what they wrote stays. */
#ifndef HS_ENGINE_LIST_EDIT_H
#define HS_ENGINE_LIST_EDIT_H

#include "engine/runtime.h"

/* `file` with the exact rules of `wanted`, which is a list as hotset writes it. Comments and
 * wildcard rules stay where they are, and so does a rule that is still wanted, under the current
 * name that `listed` has for it. Rules that were sorted stay sorted. If the file has nothing but
 * exact rules, the result is `wanted`. */
hs_text hs_list_edit(const hs_build *build, const hs_file *file, const hs_profile *listed,
                     hs_text wanted);

#endif
