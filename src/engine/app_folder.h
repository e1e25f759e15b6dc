/* A folder as --app, which stands for the assemblies that a .NET build has left in it. */
#ifndef HS_ENGINE_APP_FOLDER_H
#define HS_ENGINE_APP_FOLDER_H

#include "base/text.h"

/* Appends their paths, sorted. Finding none is a failure. Inner folders are not looked into, since
 * those hold other builds of the same assemblies: untrimmed ones, reference ones, older ones. */
bool hs_app_folder_list(hs_strings *out, hs_arena *arena, const char *folder, hs_error *error);

#endif
