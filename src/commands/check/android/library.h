/* Checking the rules that a library ships, as its author would. */
#ifndef HS_COMMANDS_CHECK_ANDROID_LIBRARY_H
#define HS_COMMANDS_CHECK_ANDROID_LIBRARY_H

#include "commands/check/checker.h"

/* Checks its rules like any file of them. It must have some if it is all that is checked. */
bool hs_check_library(hs_checker *check, hs_check_file file, bool is_alone, hs_error *error);
/* The same for the libraries that are given as --app, where there are no files. */
bool hs_check_library_apps(hs_checker *check, hs_error *error);

#endif
