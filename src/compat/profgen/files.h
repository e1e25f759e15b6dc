/* Opening and saving files as all of profgen's jobs do. Private to this folder. */
#ifndef HS_COMPAT_PROFGEN_FILES_H
#define HS_COMPAT_PROFGEN_FILES_H

#include "base/outputs.h"
#include "compat/profgen/profgen.h"
#include "formats/art/metadata.h"
#include "formats/dex/symbols.h"

/* The dex files of --apk under profgen's keys and in their order, with the names of --map. */
bool hs_profgen_open_app(hs_symbols *out, const hs_profgen *job, hs_error *error);

/* A profile of 010 or later as a file of the job's version. */
bool hs_profgen_encode(hs_bytes *out, const hs_profgen *job, const hs_art_profile *profile,
                       const hs_art_metadata *metadata, hs_error *error);

/* As hs_outputs_stage, but the folder must exist. */
bool hs_profgen_stage(hs_outputs *outputs, const hs_profgen *job, const char *path,
                      hs_bytes content, hs_error *error);
/* Replaces the job's output. */
bool hs_profgen_save(const hs_profgen *job, hs_bytes content, hs_error *error);

#endif
