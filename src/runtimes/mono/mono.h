/* Mono as a runtime: assemblies are the app, and .aprof files, logs and lists are its profiles. */
#ifndef HS_RUNTIMES_MONO_MONO_H
#define HS_RUNTIMES_MONO_MONO_H

#include "engine/runtime.h"
#include "formats/mono/resolve.h"

extern const hs_runtime hs_mono_runtime;
extern const hs_reader hs_mlpd_reader;

/* Never NULL: a build with no app has an empty set. */
const hs_assemblies *hs_mono_assemblies_of(const hs_build *build);

#endif
