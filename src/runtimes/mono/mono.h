/* The state of a build whose runtime is Mono, for the readers that need its assemblies. */
#ifndef HS_RUNTIMES_MONO_MONO_H
#define HS_RUNTIMES_MONO_MONO_H

#include "engine/runtime.h"
#include "formats/mono/resolve.h"

/* Never NULL: a build with no app has an empty set. */
const hs_assemblies *hs_mono_assemblies_of(const hs_build *build);

#endif
