/* The runtimes and readers, and finding one. A new input format is a reader and a row. */
#ifndef HS_ENGINE_TABLE_H
#define HS_ENGINE_TABLE_H

#include "engine/runtime.h"

extern const hs_runtime hs_art_runtime, hs_mono_runtime, hs_dartino_runtime;

extern const hs_reader hs_art_profile_reader, hs_art_archive_reader, hs_art_text_reader;
extern const hs_reader hs_profm_reader, hs_dex_reader, hs_mapping_reader;
extern const hs_reader hs_aprof_reader, hs_mlpd_reader, hs_mono_text_reader, hs_coreclr_reader;
extern const hs_reader hs_perf_reader, hs_tally_reader;
extern const hs_reader hs_ticks_reader, hs_dartino_text_reader;

/* These give NULL if there is none. */
const hs_runtime *hs_runtime_named(const char *name);
const hs_runtime *hs_runtime_of_app(hs_bytes bytes);
/* With no runtime, the first writer of that name. */
const hs_writer *hs_writer_named(const hs_runtime *runtime, const char *name);
/* The names of a runtime's writers, or of all. */
hs_strings hs_writer_names(hs_arena *arena, const hs_runtime *runtime);

/* What no other reader knows is taken for ART's text rules, whose errors name a line. */
const hs_reader *hs_reader_of(hs_bytes bytes);

#endif
