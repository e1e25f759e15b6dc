/* From the text of a hotset.yaml to its targets. */
#ifndef HS_ENGINE_CONFIG_FILE_H
#define HS_ENGINE_CONFIG_FILE_H

#include "base/file.h"
#include "engine/option.h"

#define HS_CONFIG_NAME "hotset.yaml"

typedef struct hs_config_target {
    const char *name;
    hs_assignments keys; /* with paths as seen from the working folder */
} hs_config_target;

typedef struct hs_config {
    hs_arena *arena;
    const char *path; /* NULL if there is no file */
    HS_LIST(hs_config_target) targets;
} hs_config;

/* `config` has its arena and path already. */
bool hs_config_read(hs_config *config, const hs_file *file, hs_error *error);
/* Says that a name is not valid for a target. Always false. */
bool hs_config_refuse_name(hs_error *error, const char *target);

#endif
