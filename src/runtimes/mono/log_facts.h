/* What is said of a log, in the same words by its reader and by `hotset mlpd`. */
#ifndef HS_RUNTIMES_MONO_LOG_FACTS_H
#define HS_RUNTIMES_MONO_LOG_FACTS_H

#include "base/json.h"
#include "formats/mono/log/catalog.h"

/* Sets keys of `facts` to the header's fields and the log's size. */
void hs_mlpd_describe(json_t *facts, const hs_log_catalog *catalog);
/* A new array. */
json_t *hs_mlpd_images(const hs_log_catalog *catalog);
void hs_mlpd_warn_if_unfinished(const hs_log_catalog *catalog);

#endif
