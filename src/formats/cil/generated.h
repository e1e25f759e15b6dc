/* The names that a C# compiler makes up for lambdas, local functions, closures and state machines:
 * `<Startup>b__4_0`, `<>c__DisplayClass4_0`, `<Later>d__8`, and Mono's `<Startup>m__A`. It numbers
 * them anew in each build, so such a name says little about which code it stands for. */
#ifndef HS_FORMATS_CIL_GENERATED_H
#define HS_FORMATS_CIL_GENERATED_H

#include "base/buffer.h"

/* Appends the name of a method, a field or a single type without its numbers. True if it had any.
 */
bool hs_generated_write_stem(hs_buffer *out, hs_text name);
bool hs_generated_is_lambda(hs_text method);
/* The method in whose source the code stands, such as `Startup`. Empty if the name does not tell.
 */
hs_text hs_generated_source(hs_text name);

#endif
