/* The rules that a profile must hold. */
#ifndef HS_ENGINE_REQUIRED_H
#define HS_ENGINE_REQUIRED_H

#include "engine/runtime.h"

/* As the runtime's find_lack. Where it has none, a rule is a line of its list. */
bool hs_required_find_lack(const char **lack, hs_build *build, const char *rule,
                           const hs_profile *bound, const hs_texts *wildcards, hs_error *error);

#endif
