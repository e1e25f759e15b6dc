/* Whether a profile holds a rule that it is required to. */
#ifndef HS_RUNTIMES_ANDROID_REQUIRED_H
#define HS_RUNTIMES_ANDROID_REQUIRED_H

#include "base/error.h"
#include "profile/profile.h"

/* *lack is NULL if it does, and otherwise says what is wrong, as words that follow the rule.
 * `wildcards` are the profile's rules that no app was there to expand. It is HS_USAGE if `text` is
 * no rule. */
bool hs_android_find_lack(const char **lack, hs_arena *arena, const char *text,
                          const hs_profile *bound, const hs_texts *wildcards, hs_error *error);

#endif
