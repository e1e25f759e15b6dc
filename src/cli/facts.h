/* An object of facts as text for a person. */
#ifndef HS_CLI_FACTS_H
#define HS_CLI_FACTS_H

#include "base/json.h"

/* A line for each scalar, and a table for each array of objects. */
void hs_facts_write(hs_buffer *out, json_t *facts);

#endif
