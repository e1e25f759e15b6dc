/* What is amiss with a recording, in the same words for `perf report` and for `--fresh`. */
#ifndef HS_RUNTIMES_ANDROID_PERF_FINDINGS_H
#define HS_RUNTIMES_ANDROID_PERF_FINDINGS_H

#include "formats/perf/ties.h"

/* The likeliest reason why no sample of `event` has a Java frame. */
const char *hs_perf_explain_no_java(const hs_perf_replay *replay, const hs_perf_tally *tally,
                                    uint32_t event);
/* The signs that the recording is of another build; NULL if there are none. */
const char *hs_perf_explain_misfits(hs_arena *arena, const hs_perf_ties *ties, const hs_app *app);

void hs_perf_warn_of_misfits(hs_arena *arena, const char *path, const hs_perf_ties *ties,
                             const hs_app *app);
void hs_perf_note_losses(hs_arena *arena, const hs_perf_replay *replay);

#endif
