/* Writing a .mibc, for hs_writer and hs_runtime. */
#ifndef HS_RUNTIMES_CORECLR_MIBC_H
#define HS_RUNTIMES_CORECLR_MIBC_H

#include "engine/inputs.h"

/* Has only what the app's assemblies define, since one stale entry can stop the compiler. */
bool hs_coreclr_write_mibc(hs_bytes *out, const hs_writer *writer, const hs_profile *profile,
                           hs_build *build, hs_error *error);
bool hs_coreclr_zip_mibc(hs_bytes *content, hs_arena *arena, const char *path, hs_error *error);

/* A .mibc has the assemblies of its signatures' types, so such files can be united with no app. */
bool hs_coreclr_can_transcode(const hs_inputs *inputs, const hs_writer *writer);
bool hs_coreclr_transcode(hs_bytes *out, const hs_inputs *inputs, const hs_writer *writer,
                          hs_error *error);

#endif
