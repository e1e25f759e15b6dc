/* Finding a runtime or a writer in the table of runtimes. */
#ifndef HS_ENGINE_REGISTRY_H
#define HS_ENGINE_REGISTRY_H

#include "engine/runtime.h"

/* These give NULL if there is none. */
const hs_runtime *hs_runtime_named(const char *name);
const hs_runtime *hs_runtime_of_app(hs_bytes bytes);
/* With no runtime, the first writer of that name. */
const hs_writer *hs_writer_named(const hs_runtime *runtime, const char *name);
/* The names of a runtime's writers, or of all. */
hs_strings hs_writer_names(hs_arena *arena, const hs_runtime *runtime);

#endif
