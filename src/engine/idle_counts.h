/* Warnings for the settings that choose from a recording, where no profile is of that kind. */
#ifndef HS_ENGINE_IDLE_COUNTS_H
#define HS_ENGINE_IDLE_COUNTS_H

#include "engine/runtime.h"

/* The kinds that are among a job's profiles. */
typedef struct hs_recordings {
    bool has_counts, has_trace;
} hs_recordings;

void hs_recordings_add(hs_recordings *recordings, const hs_reader *reader);
void hs_tell_idle_counts(hs_arena *arena, const hs_settings *settings, hs_recordings recordings);

#endif
