/* hotset.yaml: finding it, reading it, and laying flags over its targets. */
#ifndef HS_ENGINE_CONFIG_H
#define HS_ENGINE_CONFIG_H

#include "engine/config_file.h"
#include "engine/settings.h"

/* `path` is a file, "none", or NULL for the nearest hotset.yaml up to the repository's root.
 * Whatever is wrong with it is HS_USAGE. */
bool hs_config_load(hs_config *out, hs_arena *arena, const char *path, hs_error *error);

/* The settings of the named targets, with `flags` laid over each. No names are all of the file's
 * targets, or `default` with no file. */
bool hs_config_select(hs_settings_list *out, const hs_config *config, const hs_strings *names,
                      const hs_assignments *flags, hs_error *error);
/* The same for a command that takes one target. `before_name` is what its user types there. */
bool hs_config_select_one(hs_settings *out, const hs_config *config, const hs_strings *names,
                          const char *before_name, const hs_assignments *flags, hs_error *error);

#endif
