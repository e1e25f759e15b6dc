/* What a folder on the command line stands for. */
#ifndef HS_COMMANDS_CHECK_ANDROID_FOLDER_H
#define HS_COMMANDS_CHECK_ANDROID_FOLDER_H

#include "commands/check/files.h"

/* `found` is what one folder holds, not yet read. With no rules among them, its packages, profiles,
 * libraries and traces count as named. What is checked as a part of `apps`, or of a folder of
 * splits, is left to that. */
void hs_check_choose_in_folder(hs_check_files *found, const char *folder, const hs_strings *apps);

#endif
