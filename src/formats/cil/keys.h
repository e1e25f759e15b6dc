/* What the matcher knows the types and members of an assembly by. The matcher was made for dex
 * files, so a type gets the name that it would have in one. */
#ifndef HS_FORMATS_CIL_KEYS_H
#define HS_FORMATS_CIL_KEYS_H

#include "base/limits.h"
#include "formats/cil/assembly.h"
#include "formats/cil/signature.h"
#include "formats/dex/match/mentions.h"

/* Appends a method's signature in a form that the runtime can also tell from an entry's name. */
typedef void hs_cil_speller(hs_buffer *out, const hs_assembly *assembly, const hs_cil_type *method);

/* "App" and "Ns.Outer/<>c__4" give `LApp/Ns/Outer$<>c$HASH;`, which is a numbered name. */
void hs_cil_write_class_name(hs_buffer *out, hs_text assembly, hs_text type);

static inline uint32_t hs_cil_method_id(hs_text name, hs_text signature)
{
    return hs_key_join(hs_key_of(name), hs_key_of(signature));
}

/* The keys of what a token stands for. */
typedef struct hs_cil_keys {
    hs_mention own;
    uint32_t owner;         /* the key of a member's type */
    hs_signature signature; /* `key` is a method's id; `mentions` has type arguments too */
    bool is_field, is_known;
} hs_cil_keys;

/* Works out the keys of one assembly's tokens, each when it is first asked for. */
typedef struct hs_cil_keyring {
    const hs_assembly *assembly;
    hs_cil_speller *spell;
    hs_cil_keys *by_row[HS_TABLE_COUNT];
    uint32_t *owners[HS_TABLE_COUNT]; /* the row of the type of each field and method */
    hs_cil_decoder decoder;
    hs_buffer text, class_name;
    uint64_t work; /* the bytes that it has read and spelled */
} hs_cil_keyring;

hs_cil_keyring hs_cil_keyring_new(hs_arena *arena, const hs_assembly *assembly,
                                  hs_cil_speller *spell);
/* All zeroes for a token that is damaged, or of no type, field or method. */
hs_cil_keys hs_cil_keys_of(hs_cil_keyring *ring, uint32_t token);

/* Rows may share their names, signatures and code, so a small file could take any time. Past this
 * limit, which no compiler's output is near, all keys are zeroes. */
static inline bool hs_cil_keyring_is_spent(const hs_cil_keyring *ring)
{
    return hs_expands_too_far(ring->assembly->metadata.image.size, ring->work);
}

#endif
