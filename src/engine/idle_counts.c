#include "engine/idle_counts.h"

void hs_recordings_add(hs_recordings *recordings, const hs_reader *reader)
{
    recordings->has_counts |= reader->has_counts;
    recordings->has_trace |= reader->only_adds;
}

static const char *find_why_idle(const char *name, hs_recordings recordings)
{
    if (strcmp(name, "process") == 0)
        return recordings.has_trace ? NULL : "none of these profiles is a trace of a whole device";
    return recordings.has_counts || (recordings.has_trace && strcmp(name, "startup-window") == 0)
               ? NULL
               : "none of these profiles counts calls or samples";
}

void hs_tell_idle_counts(hs_arena *arena, const hs_settings *settings, hs_recordings recordings)
{
    hs_settings defaults = hs_settings_default();
    for (const hs_setting *row = hs_all_settings; row->option.name; row++) {
        const char *cause =
            strcmp(row->group, "counts") == 0 ? find_why_idle(row->option.name, recordings) : NULL;
        if (!cause)
            continue;
        hs_strings usual = hs_option_values(arena, &row->option, &defaults);
        hs_strings given = hs_option_values(arena, &row->option, settings);
        if (given.count && (!usual.count || strcmp(usual.items[0], given.items[0]) != 0))
            hs_warn("--%s has no effect: %s", row->option.name, cause);
    }
}
