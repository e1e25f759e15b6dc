/* Bringing a record from the build that it was written for to the present one. */
#ifndef HS_ENGINE_CARRY_H
#define HS_ENGINE_CARRY_H

#include "engine/runtime.h"
#include "engine/target.h"

/* Gives the record's entries their names in this build, and the record this build's outline. The
 * published names stay. Each entry that is renamed or lost is added to `changes`, which may be NULL
 * and is left unsealed. Does nothing with no record, no app, no carrier or --no-carry. */
bool hs_carry_record(hs_record *record, hs_profile *changes, hs_build *build, hs_error *error);

/* As hs_base_find, but each record is carried from its own build before they are united. */
bool hs_carry_find_base(hs_record **out, hs_profile *changes, const hs_target *target,
                        hs_build *build, hs_error *error);

/* The outline for a new record of this build; empty for none. `base` is carried, or NULL. */
hs_bytes hs_carry_outline(hs_build *build, const hs_record *base);

#endif
