#include "profile/verdict.h"

uint64_t hs_verdict_threshold(const hs_verdict_input *input, hs_kind kind)
{
    hs_threshold threshold = input->thresholds[kind];
    uint64_t share = threshold.percent * input->changes[kind].reference / 100;
    return HS_MAX(HS_MAX(share, threshold.minimum), 1);
}

static uint64_t count_after(const hs_change *change)
{
    return change->reference - hs_change_leaving(change) + change->added;
}

static uint64_t count_stale(const hs_change *change)
{
    return hs_change_leaving(change) + change->carried;
}

hs_reason hs_verdict_decide(const hs_verdict_input *input)
{
    const hs_change *methods = &input->changes[HS_METHOD];
    const hs_change *classes = &input->changes[HS_CLASS];
    uint64_t method_threshold = hs_verdict_threshold(input, HS_METHOD);
    uint64_t class_threshold = hs_verdict_threshold(input, HS_CLASS);

    if (input->is_forced)
        return HS_REASON_FORCED;
    if (count_after(methods) == 0 && count_after(classes) == 0)
        return HS_REASON_EMPTY;
    if (!input->has_reference)
        return HS_REASON_FIRST_PROFILE;
    if (methods->added >= method_threshold)
        return HS_REASON_NEW_METHODS;
    if (classes->added >= class_threshold)
        return HS_REASON_NEW_CLASSES;
    if (input->is_translated || count_stale(methods) >= method_threshold ||
        count_stale(classes) >= class_threshold)
        return HS_REASON_STALE;
    return HS_REASON_SMALL_DELTA;
}

bool hs_reason_compiles(hs_reason reason)
{
    return reason != HS_REASON_EMPTY && reason != HS_REASON_SMALL_DELTA;
}

const char *hs_reason_name(hs_reason reason)
{
    static const char *const names[] = {
        [HS_REASON_FORCED] = "forced",
        [HS_REASON_EMPTY] = "empty",
        [HS_REASON_FIRST_PROFILE] = "first-profile",
        [HS_REASON_NEW_METHODS] = "new-methods",
        [HS_REASON_NEW_CLASSES] = "new-classes",
        [HS_REASON_STALE] = "stale",
        [HS_REASON_SMALL_DELTA] = "small-delta",
    };
    return names[reason];
}
