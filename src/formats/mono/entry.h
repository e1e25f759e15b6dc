/* Between .aprof records and the model. An entry's name holds all of its record:
 *
 *     [Shapes]Geo.Box`1<[mscorlib]System.Int32>
 *     [Shapes]Geo.Box`1<[mscorlib]System.Int32>:Map<[App]Token> Geo.Box`1<Token>(int,bool)
 *
 * A byte that would be read as part of this syntax is written \xNN. The parameter count follows as
 * " #N" only where the signature does not show it. */
#ifndef HS_FORMATS_MONO_ENTRY_H
#define HS_FORMATS_MONO_ENTRY_H

#include "formats/mono/aprof.h"
#include "profile/profile.h"

/* Adds the listed types, and the methods as hot. Does not seal. Names are made in its arena. */
void hs_entries_from_aprof(hs_profile *profile, const hs_aprof *aprof);

/* Adds a name's record to `aprof`, listed, and gives its kind and position. Borrows `name`.
 * Returns NULL, or what is wrong with the name. */
const char *hs_entry_to_aprof(hs_kind *kind, uint32_t *position, hs_aprof *aprof, hs_text name);

/* Whether it is a name of that kind, with its control characters escaped. */
bool hs_entry_is_name(hs_arena *scratch, hs_kind kind, hs_text name);

/* Whether a line starts as an entry does. No rule of ART's does. */
bool hs_entry_recognise(hs_text line);

/* The parts of a name, in place and still escaped, with no type arguments. */
typedef struct hs_entry_parts {
    hs_text assembly, type, method;
} hs_entry_parts;
hs_entry_parts hs_entry_split(hs_text name);

#endif
