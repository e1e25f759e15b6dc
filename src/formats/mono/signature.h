/* A method's signature blob (ECMA-335 II.23.2), spelled as Mono does in a profile. */
#ifndef HS_FORMATS_MONO_SIGNATURE_H
#define HS_FORMATS_MONO_SIGNATURE_H

#include "formats/mono/assemblies.h"

/* Stands for any text in a spelling, where a profile has not kept what a type argument was. */
#define HS_ANY_TYPE '\0'

typedef struct hs_mono_signature_context {
    const hs_assembly *assembly;
    const hs_aprof *aprof; /* whose types the instances hold */
    hs_aprof_instance of_type, of_method;
    bool omits_modifiers; /* as Mono 5 does */
} hs_mono_signature_context;

typedef struct hs_mono_signature {
    uint32_t generic_count, parameter_count;
    hs_text result;     /* "int" */
    hs_text parameters; /* "(string,bool)" */
} hs_mono_signature;

/* The texts point into `scratch`, which is emptied first. False if the blob is malformed. */
bool hs_mono_signature_spell(hs_mono_signature *out, hs_buffer *scratch,
                             const hs_mono_signature_context *context, hs_bytes blob);
/* Whether a spelling, which may hold HS_ANY_TYPE, can be `text`. */
bool hs_mono_signature_fits(hs_text spelling, hs_text text);

#endif
