/* Whether a profile holds a rule that it is required to. */
#ifndef HS_RUNTIMES_ANDROID_REQUIRED_H
#define HS_RUNTIMES_ANDROID_REQUIRED_H

#include "engine/runtime.h"

bool hs_android_find_lack(const char **lack, hs_build *build, const char *text,
                          const hs_profile *bound, const hs_texts *wildcards, hs_error *error);

#endif
