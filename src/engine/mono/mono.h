/* The state of a build whose runtime is Mono, for the readers that need its assemblies. */
#ifndef HS_ENGINE_MONO_MONO_H
#define HS_ENGINE_MONO_MONO_H

#include "engine/runtime.h"
#include "mono/resolve.h"

/* Never NULL: a build with no app has an empty set. */
const hs_assemblies *hs_mono_assemblies_of(const hs_build *build);

#endif
