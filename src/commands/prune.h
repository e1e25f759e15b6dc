/* `hotset prune`: removing the records that nothing needs any more. */
#ifndef HS_COMMANDS_PRUNE_H
#define HS_COMMANDS_PRUNE_H

#include "base/json.h"
#include "engine/config.h"

enum { HS_PRUNE_KEEP = 10, HS_PRUNE_KEEP_DAYS = 90 };

typedef struct hs_pruning {
    hs_strings targets; /* none are all that the stores hold */
    uint32_t keep;      /* how many of the latest records stay in any case */
    uint32_t keep_days; /* how long a commit is recent */
    bool takes_unknown; /* also removes records of revisions that the repository lacks */
    hs_strings drops;   /* if there are any, just these revisions go */
    bool dry_run;
} hs_pruning;

/* Prunes the stores of `configured`. *out is what --json prints. */
bool hs_prune(json_t **out, hs_arena *arena, const hs_settings_list *configured,
              const hs_pruning *pruning, hs_error *error);

#endif
