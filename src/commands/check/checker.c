#include "commands/check/checker.h"

void hs_checker_add_profile(hs_checker *check, const hs_check_file *file, const hs_profile *profile)
{
    hs_profile_unite(&check->checked.profile, profile);
    if (check->profile_count++ == 0)
        check->checked.path = file->file.path;
    if (!hs_check_file_is_at(check->arena, check->settings->reference, file)) {
        hs_profile_unite(&check->others, profile);
        check->other_count++;
    }
}

bool hs_checker_asks_to_compare(const hs_checker *check)
{
    const hs_settings *flags = check->request->flags;
    return flags->reference || flags->base || flags->revision || flags->require_base ||
           check->settings->max_drop_percent != HS_NO_LIMIT ||
           (check->settings->reference && check->request->files.count);
}
