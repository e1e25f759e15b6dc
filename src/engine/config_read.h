/* From the text of a hotset.yaml to its targets. Private to this folder. */
#ifndef HS_ENGINE_CONFIG_READ_H
#define HS_ENGINE_CONFIG_READ_H

#include "base/file.h"
#include "engine/config.h"

bool hs_config_read(hs_config *config, const hs_file *file, hs_error *error);
bool hs_config_refuse_name(hs_error *error, const char *target);

#endif
