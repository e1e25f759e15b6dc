/* Android as a runtime: dex files are the app. These are the parts that runtime.c puts together. */
#ifndef HS_RUNTIMES_ANDROID_ANDROID_H
#define HS_RUNTIMES_ANDROID_ANDROID_H

#include "engine/runtime.h"

extern const hs_runtime hs_android_runtime;

extern const hs_reader hs_art_profile_reader, hs_art_archive_reader, hs_art_text_reader;
extern const hs_reader hs_art_dump_reader, hs_aar_reader, hs_perf_reader;
extern const hs_reader hs_method_trace_reader, hs_perfetto_reader;
extern const hs_reader hs_profm_reader, hs_dex_reader, hs_mapping_reader;
extern const hs_writer hs_android_writers[];
extern const hs_carrier hs_android_carrier;
extern const hs_rule_syntax hs_android_rules;

#endif
