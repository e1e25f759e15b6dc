/* From the names in a profiler log to entries. A log tells neither a method's return type nor the
 * assembly of a type: the app's assemblies and the log's class-load events supply them. */
#ifndef HS_FORMATS_MONO_RESOLVE_H
#define HS_FORMATS_MONO_RESOLVE_H

#include "profile/profile.h"

typedef struct hs_assemblies hs_assemblies;
typedef struct hs_resolver hs_resolver;

typedef enum hs_resolution {
    /* These add the method as hot, and its type. */
    HS_RESOLVED,
    HS_RESOLVED_SEVERAL, /* it fits methods of two assemblies, or of two return types: all added */
    HS_RESOLVED_UNTYPED, /* its assembly is not in the app, so its return type is left as `?` */
    HS_RESOLVED_ABSENT,  /* the same, because its assembly lacks it: binding finds it unmatched */
    /* These add nothing. */
    HS_UNRESOLVED_UNWRITABLE, /* a wrapper, shared generic code, or an array as a type argument */
    HS_UNRESOLVED_UNKNOWN,    /* nothing tells the assembly of its type, or of a type argument */
    HS_UNRESOLVED_MALFORMED,  /* it is not `TYPE:NAME (PARAMETERS)` */
} hs_resolution;

/* One for each log. It adds to `profile`, which the caller seals, and lives in its arena. */
hs_resolver *hs_resolver_new(hs_profile *profile, const hs_assemblies *app);

/* Tells of a class-load event: the simple name of the class's assembly, and the class's name as
 * the event spells it. Call it for all classes before the first method. Both are copied. */
void hs_resolver_learn(hs_resolver *resolver, hs_text assembly, hs_text class_name);

/* Adds the method of a JIT event, such as "Ns.Box`1<int>:Put (int)". Its assembly is found from
 * the classes learnt, or else from the app. The text is not kept. */
hs_resolution hs_resolver_add(hs_resolver *resolver, hs_text method);

#endif
