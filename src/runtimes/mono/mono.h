/* Mono as a runtime: assemblies are the app, and .aprof files, logs and lists are its profiles. */
#ifndef HS_RUNTIMES_MONO_MONO_H
#define HS_RUNTIMES_MONO_MONO_H

#include "formats/mono/resolve.h"
#include "runtimes/dotnet.h"

extern const hs_runtime hs_mono_runtime;
extern const hs_reader hs_mlpd_reader;

#endif
