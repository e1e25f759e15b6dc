/* Work on many items in two steps, of which only the second must go in order. */
#ifndef HS_BASE_PIPELINE_H
#define HS_BASE_PIPELINE_H

#include "base/text.h"

enum { HS_PIPELINE_LEAD = 16 }; /* the most items that are prepared and not yet used */

/* For each i below `count`, calls prepare(context, i) and later use(context, i). A second thread
 * prepares items while earlier ones are in use. Ends with false as soon as `use` does, and then
 * some items may have been prepared in vain. */
bool hs_pipeline_run(size_t count, void (*prepare)(void *context, size_t index),
                     bool (*use)(void *context, size_t index), void *context);

#endif
