/* The report on a log, for people. */
#ifndef HS_CLI_MLPD_TEXT_H
#define HS_CLI_MLPD_TEXT_H

#include "base/json.h"

/* Lays out what hs_mlpd_report gives. */
void hs_mlpd_write_report(hs_buffer *out, json_t *report);

#endif
