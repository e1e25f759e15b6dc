/* What a name stands for in an app. Each dialect has its own answer:
 *
 *              a class                            a method
 *   hotset     the first dex file to define it    its definitions
 *   profman    the same                           its id in that dex file, defined there or not
 *   profgen    every dex file that defines it     every id of that name, in any dex file
 */
#ifndef HS_FORMATS_ART_FIND_H
#define HS_FORMATS_ART_FIND_H

#include "formats/art/dialect.h"
#include "formats/dex/symbols.h"
#include "profile/profile.h"

/* A virtual or interface call. */
typedef struct hs_art_call {
    uint16_t pc;
    hs_text declared; /* the source name of the class whose method it calls */
} hs_art_call;

/* Set the first two fields. It allocates from the symbols' arena. */
typedef struct hs_art_finder {
    hs_symbols *symbols;
    hs_dialect dialect;
    hs_dex_refs found;          /* by the last search for a class or a method */
    HS_LIST(hs_art_call) calls; /* by the last search for calls */

    hs_dex_refs definitions;
    hs_texts names;
    hs_names types;                /* of all dex files, once they are needed */
    HS_LIST(hs_dex_refs) type_ids; /* by the same number */
} hs_art_finder;

/* An array is found in the dex file of its element, and a primitive in the first dex file. The
 * index is HS_NONE if that file has no id for the type. Both return false if they find nothing. */
bool hs_art_find_class(hs_art_finder *find, hs_text name);
bool hs_art_find_method(hs_art_finder *find, hs_text name);

/* As hs_art_find_method, for an entry that is bound to the finder's app. */
void hs_art_find_bound(hs_art_finder *find, const hs_entry *method);

/* Finds a method's calls on the class `declared`, or its first call if `declared` is empty. */
void hs_art_find_calls(hs_art_finder *find, hs_dex_ref method, hs_text declared);

/* The ids that the dex files have for a descriptor in MUTF-8, whoever defines it. */
hs_dex_refs hs_art_find_type_ids(hs_art_finder *find, hs_text dex_descriptor);

/* Finds the definition that a method id resolves to in the same dex file: its own, or an inherited
 * one. Returns HS_NONE if there is none. */
uint32_t hs_art_find_inherited(hs_art_finder *find, hs_dex_ref method);

#endif
