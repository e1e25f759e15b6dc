/* The modules of a Gradle project, as their folders show them. Gradle is never run. */
#ifndef HS_COMMANDS_INIT_MODULES_H
#define HS_COMMANDS_INIT_MODULES_H

#include "base/text.h"

typedef struct hs_module {
    const char *folder;      /* from the working folder */
    const char *name;        /* that folder's, which starts the names of its APKs and AARs */
    hs_text script;          /* its build.gradle or build.gradle.kts; may be empty */
    const char *other_build; /* the folder of the build that it is in, unless that is this one */
    bool is_library;
    bool has_one_variant; /* it has the plugin for multiplatform libraries */
} hs_module;

/* What that plugin calls the variant, and its source set. */
#define HS_MULTIPLATFORM_VARIANT "androidMain"

typedef HS_LIST(hs_module) hs_modules;

/* The folders at and below the working folder that have a build script, sources or outputs. */
hs_modules hs_modules_find(hs_arena *arena);

/* The first line of the script, outside comments, that has `word`; or an empty text. */
hs_text hs_module_find_line(const hs_module *module, const char *word);

/* The names in a folder, less hidden ones. None if it cannot be listed. */
hs_strings hs_init_list(hs_arena *arena, const char *folder);
/* Whether something called `name` is in the folder. */
bool hs_init_has(hs_arena *arena, const char *folder, const char *name);

#endif
