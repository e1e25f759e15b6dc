/* What a compile would have listed at the record that a run starts from. A decision's numbers add
 * up from the last compile, so a run's own effect is measured against this. */
#ifndef HS_COMMANDS_UPDATE_OUTLOOK_H
#define HS_COMMANDS_UPDATE_OUTLOOK_H

#include "store/record.h"

typedef struct hs_outlook {
    const char *revision; /* NULL for a --reference file */
    hs_profile entries;   /* each under its name at that record, with its current name beside it */
    hs_profile stale;     /* what the record had found stale already, with the causes */
    hs_profile recorded;  /* what a recording would have added, which a skip has not kept */
    bool is_measured;     /* the entries have their sizes */
} hs_outlook;

/* Of a record that has not been carried yet. */
bool hs_outlook_read(hs_outlook *out, const hs_record *record, hs_error *error);
/* Notes the current names, from what carrying the record has changed. */
void hs_outlook_carry(hs_outlook *outlook, const hs_profile *changes);

#endif
