/* A method's signature as CoreCLR spells it in a trace: "instance int32(class System.String,!0)".
 * It names no assemblies, nor the types around a nested one, so two overloads may share it. */
#ifndef HS_FORMATS_CORECLR_SIGNATURE_H
#define HS_FORMATS_CORECLR_SIGNATURE_H

#include "formats/cil/assembly.h"
#include "formats/cil/signature.h"

/* Appends it. False if it is damaged or too large; otherwise each of its types is sound. */
bool hs_coreclr_signature_write(hs_buffer *out, const hs_assembly *assembly,
                                const hs_cil_type *method);

/* A trace also has two spaces before the parameters, and the word "generic", which this leaves out.
 */
hs_text hs_coreclr_signature_of_trace(bool *is_generic, hs_arena *arena, hs_text traced);

#endif
