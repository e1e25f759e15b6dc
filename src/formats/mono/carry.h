/* Following an entry to the next build. */
#ifndef HS_FORMATS_MONO_CARRY_H
#define HS_FORMATS_MONO_CARRY_H

#include "formats/cil/successor.h"

/* The hs_cil_speller for Mono's outlines. */
void hs_mono_spell_for_outline(hs_buffer *out, const hs_assembly *assembly,
                               const hs_cil_type *method);

/* Its name in the new build; empty if its code, or one of its type arguments, is gone. */
hs_text hs_mono_successor(hs_cil_successors *successors, hs_text name);
/* 0 for a generic instance, whose name says more than which code it is. */
uint64_t hs_mono_hash_code(hs_cil_successors *successors, bool is_old, hs_text name);

#endif
