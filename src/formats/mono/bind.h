/* Holding a profile's records against the app's assemblies. */
#ifndef HS_FORMATS_MONO_BIND_H
#define HS_FORMATS_MONO_BIND_H

#include "formats/cil/assemblies.h"
#include "formats/mono/aprof.h"
#include "profile/profile.h"

/* Mono records a type that is nested twice as ".Middle/Inner". This indexes such types under those
 * names too, which the functions below rely on. */
void hs_mono_index_short_names(hs_assemblies *app);

/* Sets each entry's presence. Those of other assemblies are HS_UNCHECKED. */
void hs_mono_bind(hs_profile *profile, const hs_assemblies *app);

/* Supplies what recordings leave out and the AOT compiler needs, where the app tells it: unknown
 * return types, and the start of the name of a type that is nested twice. May add methods. */
void hs_mono_complete(hs_aprof *aprof, const hs_assemblies *app);

/* The distinct signatures of the app's methods that `method` can mean, if they can be spelled. */
hs_texts hs_mono_signatures(const hs_aprof *aprof, const hs_aprof_method *method,
                            const hs_assemblies *app);

/* Makes `method` one of that definition. It keeps its signature's spelling, if that fits. */
void hs_mono_redefine(hs_aprof_method *method, const hs_aprof *aprof, const hs_type_def *type,
                      const hs_method_def *definition);

/* Whether its return type is unknown, so that the AOT compiler will pass it over. */
bool hs_mono_is_untyped(const hs_aprof_method *method);

#endif
