#include "commands/check/checker.h"

void hs_checker_add_part(hs_checker *check, hs_checked_part part)
{
    hs_profile_unite(&check->checked.profile, &part.profile);
    if (check->parts.count == 0)
        check->checked.path = part.file.file.path;
    HS_PUSH(check->arena, &check->parts, part);
}

bool hs_checker_asks_to_compare(const hs_checker *check)
{
    const hs_settings *flags = check->request->flags;
    return flags->reference || flags->base || flags->revision || flags->require_base ||
           check->settings->max_drop_percent != HS_NO_LIMIT ||
           (check->settings->reference && check->request->files.count);
}
