/* What the types and methods of an old build's assemblies have become in a new one. */
#ifndef HS_FORMATS_CIL_SUCCESSOR_H
#define HS_FORMATS_CIL_SUCCESSOR_H

#include "formats/cil/assemblies.h"
#include "formats/cil/keys.h"
#include "formats/dex/match/matches.h"

typedef struct hs_cil_successors {
    hs_arena *scratch;
    const hs_assemblies *app;
    hs_matches matches;
    hs_type_def **new_types; /* by the node of a class */
    hs_buffer class_name;
} hs_cil_successors;

/* A type of the old build, or one of its methods. */
typedef struct hs_cil_code {
    hs_text assembly, type; /* "Ns.Outer/Inner", or "Program" */
    bool is_method;
    uint32_t method; /* its hs_cil_method_id */
} hs_cil_code;

typedef struct hs_cil_successor {
    bool is_gone;            /* and other code may have taken its name */
    const hs_type_def *type; /* NULL if it keeps its name */
    hs_method_def method;    /* with no row if the method keeps its name and signature */
} hs_cil_successor;
typedef HS_LIST(hs_cil_successor) hs_cil_parts;

/* `new` is the outline of `app`. Fails only if `old` is damaged. */
bool hs_cil_successors_find(hs_cil_successors **out, hs_bytes old, hs_bytes new,
                            const hs_assemblies *app, hs_error *error);
void hs_cil_successors_free(hs_cil_successors *successors);

hs_cil_successor hs_cil_successor_of(hs_cil_successors *successors, hs_cil_code code);
/* The parts of a method (see formats/dex/match/parts.h), less the generic ones, whose type
 * arguments are not known. */
hs_cil_parts hs_cil_parts_of(hs_cil_successors *successors, hs_arena *arena, hs_cil_code code);
/* hs_outline_hash_code, in the old build or in the new one. */
uint64_t hs_cil_hash_code(hs_cil_successors *successors, bool is_old, hs_cil_code code);

/* How a runtime's entries name code. */
typedef struct hs_cil_dialect {
    hs_cil_speller *spell;
    /* The entry's name in the new build; empty if its code, or one of its type arguments, is gone.
     */
    hs_text (*follow)(hs_cil_successors *successors, hs_arena *arena, hs_text name);
    /* The entry for a method that is not generic, nor of a generic type. Empty if it is damaged. */
    hs_text (*name_method)(hs_arena *arena, hs_cil_successor method);
    /* False for a generic instance, whose name says more than which code it is. */
    bool (*find_code)(hs_cil_code *out, hs_arena *arena, hs_text name);
} hs_cil_dialect;

#endif
