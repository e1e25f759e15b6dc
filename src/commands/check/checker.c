#include "commands/check/checker.h"

bool hs_checker_asks_to_compare(const hs_checker *check)
{
    const hs_settings *flags = check->request->flags;
    return flags->reference || flags->base || flags->revision || flags->require_base ||
           check->settings->max_drop_percent != HS_NO_LIMIT ||
           (check->settings->reference && check->request->files.count);
}
