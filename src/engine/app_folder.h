/* A folder as --app, which stands for the files in it that a runtime takes for its app. */
#ifndef HS_ENGINE_APP_FOLDER_H
#define HS_ENGINE_APP_FOLDER_H

#include "base/text.h"

/* Their paths, sorted. Finding none is a failure. Inner folders are not looked into, since they
 * tend to hold other builds of the same code, such as untrimmed or older ones. The default
 * runtime's files count only where there are no others: a build may leave its package beside its
 * code. */
bool hs_app_folder_list(hs_strings *out, hs_arena *arena, const char *folder, hs_error *error);

#endif
