/* The app of a job, whatever its runtime. */
#ifndef HS_ENGINE_BUILD_H
#define HS_ENGINE_BUILD_H

#include "engine/runtime.h"

/* Reads the settings' apps and mapping. Neither `out` nor `settings` may move afterwards. */
bool hs_build_open(hs_build *out, hs_arena *arena, const hs_settings *settings, hs_error *error);
/* For a file that is looked at by itself: if no app is given and it is one, it is its own app. */
bool hs_build_open_for(hs_build *out, hs_arena *arena, const hs_settings *settings,
                       const hs_file *file, hs_error *error);

/* Settles the runtime, or fails if it is another already. `cause` names what needs this one. */
bool hs_build_settle(hs_build *build, const hs_runtime *runtime, const char *cause,
                     hs_error *error);
/* Where nothing has shown the runtime, it is Android's. */
bool hs_build_settle_by_default(hs_build *build, hs_error *error);

/* Does nothing without an app. */
void hs_build_bind(hs_profile *profile, hs_build *build);
/* Fails, unless forced, if under a tenth of a bound profile is known to the app or its mapping. */
bool hs_build_check_fit(const hs_build *build, const hs_profile *profile, const char *name,
                        hs_error *error);
/* For names that have been through no parser, as those of a record or a dex file: fails if one of
 * them could forge a line of a list. */
bool hs_build_check_names(const hs_build *build, const hs_profile *profile, const char *source,
                          hs_error *error);
/* A new array, which is empty without an app. */
json_t *hs_build_describe(hs_build *build);

/* Fails with HS_USAGE if the runtime has no such format, or it needs an app and there is none. */
bool hs_build_find_writer(const hs_writer **out, const hs_build *build, const char *format,
                          hs_error *error);

#endif
