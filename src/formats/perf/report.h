/* Tables of a recording's samples, as tab-separated text with a header. Rows are sorted by their
 * counts, falling, and then by name. */
#ifndef HS_FORMATS_PERF_REPORT_H
#define HS_FORMATS_PERF_REPORT_H

#include "formats/perf/java_names.h"
#include "formats/perf/ties.h"

/* One event's samples and periods, by the file and symbol where they were taken. With
 * `adds_off_cpu`, sleeping threads count too, and a sample's period is the time until its thread's
 * next. Runs the replay to its end. */
bool hs_perf_report_symbols(hs_buffer *out, hs_perf_replay *replay, uint32_t event,
                            bool adds_off_cpu, hs_error *error);

/* Samples at the top of the Java stack, and anywhere on it, by bare name. */
void hs_perf_report_java(hs_buffer *out, const hs_perf_java_names *names,
                         const hs_perf_tally *tally);

/* The same counts for the app's methods, and how each method was identified. */
void hs_perf_report_methods(hs_buffer *out, const hs_perf_ties *ties, const hs_perf_tally *tally,
                            hs_symbols *symbols);

#endif
