/* The app of a job, whatever its runtime. */
#ifndef HS_ENGINE_BUILD_H
#define HS_ENGINE_BUILD_H

#include "engine/runtime.h"

/* Reads the settings' apps and mapping. Neither `out` nor `settings` may move afterwards. */
bool hs_build_open(hs_build *out, hs_arena *arena, const hs_settings *settings, hs_error *error);
/* Whether the file holds code, and so can be an app. */
bool hs_build_is_app(hs_arena *arena, const hs_file *file);
/* For a file that is looked at by itself: if no app is given and it is one, it is its own app.
 * If its path is that of a folder, it stands for that folder. */
bool hs_build_open_for(hs_build *out, hs_arena *arena, const hs_settings *settings,
                       const hs_file *file, hs_error *error);

/* The files that make the build what it is: its hotset.yaml, its apps and mapping, and those of
 * --old-app. A folder is listed, and so are the files that were taken from it. */
hs_strings hs_build_list_files(const hs_build *build);

/* Whether it has no runtime yet or that one, or its apps leave the choice open. */
bool hs_build_can_take(const hs_build *build, const hs_runtime *runtime);
/* Settles the runtime, or fails if the build cannot take it. `cause` names what needs this one. */
bool hs_build_set_runtime(hs_build *build, const hs_runtime *runtime, const char *cause,
                          hs_error *error);
/* Where nothing has shown the runtime, it is the first of the table. */
bool hs_build_use_default_runtime(hs_build *build, hs_error *error);

/* Does nothing without an app. */
void hs_build_bind(hs_profile *profile, hs_build *build);
bool hs_build_can_measure(const hs_build *build);
/* Gives the bound methods their sizes, if it can, and returns the sum of those. */
uint64_t hs_build_measure(hs_profile *bound, hs_build *build);
/* Whether the compiler gets only the entries that are HS_BOUND, and none that is taken on trust. */
bool hs_build_compiles_only_bound(const hs_build *build);
/* Fails, unless forced, if under a tenth of a bound profile is known to the app or its mapping;
 * for a library, if none of it is. */
bool hs_build_check_fit(hs_build *build, const hs_profile *profile, const char *name,
                        hs_error *error);
/* Fails if a name could forge a line of a list. It is for names that no reader of text has checked,
 * such as those from a record or from the app. */
bool hs_build_check_names(const hs_build *build, const hs_profile *profile, const char *source,
                          hs_error *error);
/* NULL unless a profile that is to be written or checked has a minifier's short names, and the
 * build has no mapping. Then it is a sentence for a warning. */
const char *hs_build_doubt_names(const hs_build *build, const hs_profile *profile);

/* A new array, which is empty without an app. */
json_t *hs_build_describe(hs_build *build);

/* Fails with HS_USAGE if the runtime has no such format, or it needs an app and there is none. */
bool hs_build_find_writer(const hs_writer **out, const hs_build *build, const char *format,
                          hs_error *error);

#endif
