/* A method's signature blob (ECMA-335 II.23.2), spelled as Mono does in a profile. */
#ifndef HS_FORMATS_MONO_SIGNATURE_H
#define HS_FORMATS_MONO_SIGNATURE_H

#include "formats/cil/assembly.h"
#include "formats/cil/signature.h"
#include "formats/mono/aprof.h"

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
    hs_text whole;      /* "int(string,bool)" */
    hs_text result;     /* "int" */
    hs_text parameters; /* "(string,bool)" */
} hs_mono_signature;

/* Scratch space. Set only the arenas at first. */
typedef struct hs_mono_speller {
    hs_buffer text;
    hs_cil_decoder decoder;
} hs_mono_speller;

/* The texts point into the speller. False if the blob is malformed. */
bool hs_mono_signature_spell(hs_mono_signature *out, hs_mono_speller *speller,
                             const hs_mono_signature_context *context, hs_bytes blob);
/* Appends a signature that has been decoded. False if it is damaged or too large. */
bool hs_mono_signature_write(hs_buffer *out, const hs_mono_signature_context *context,
                             const hs_cil_type *method);

#endif
