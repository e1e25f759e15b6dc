/* Bringing a record from the build that it was written for to the present one. */
#ifndef HS_ENGINE_CARRY_H
#define HS_ENGINE_CARRY_H

#include "engine/base_record.h"
#include "engine/runtime.h"

/* Gives the record's entries their names in this build, and the record this build's outline. The
 * published names stay, and the entries' parts become pending. Each entry that is renamed or lost
 * is added to `changes`, which may be NULL and is left unsealed. If the builds cannot be matched,
 * it prints a note and keeps the names. It does nothing with no app, with --no-carry, or without a
 * record that has an outline. A record with no revision stands for a file and its --old-app. */
bool hs_carry_record(hs_record *record, hs_profile *changes, hs_build *build, hs_error *error);

/* Carries each record from its own build, and unites them in the first. *out is NULL for none. */
bool hs_carry_and_unite(hs_record **out, hs_profile *changes, const hs_records *records,
                        hs_build *build, hs_error *error);

/* The outline for a new record of this build; empty for none. `base` is NULL, or has been carried
 * to this build. */
hs_bytes hs_carry_outline(hs_build *build, const hs_record *base);

#endif
