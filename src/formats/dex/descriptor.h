/* How dex code is named: `La/B;` for a class, `La/B;->f(I)V` for a method. */
#ifndef HS_FORMATS_DEX_DESCRIPTOR_H
#define HS_FORMATS_DEX_DESCRIPTOR_H

#include "base/buffer.h"

typedef struct hs_method_name {
    hs_text owner;
    hs_text name;
    hs_text parameters; /* descriptors, one after another */
    hs_text result;
} hs_method_name;

/* False if `text` lacks the arrow or a parenthesis. The parts are not checked. */
bool hs_method_name_split(hs_method_name *out, hs_text text);
void hs_method_name_write(hs_buffer *out, const hs_method_name *method);
bool hs_method_name_is_valid(const hs_method_name *method);

/* Takes the first descriptor off *rest, going by its shape alone. */
hs_text hs_descriptor_take(hs_text *rest);
/* By the dex format's rules, in UTF-8 or MUTF-8. */
bool hs_descriptor_is_valid(hs_text descriptor);
/* Without the `[`s of an array. */
hs_text hs_descriptor_element(hs_text descriptor);

/* The parts of `La/b/C$D;`: `La/b/`, `C$D`, and `La/b/C`. */
hs_text hs_class_package(hs_text descriptor);
hs_text hs_class_simple_name(hs_text descriptor);
hs_text hs_class_nest(hs_text descriptor);

/* Whether a class's own name, or its outermost class's, is as short as a minifier makes them. */
bool hs_descriptor_looks_minified(hs_text descriptor);
/* `[La/B;` as `a.B[]`, and the reverse. */
void hs_descriptor_to_java(hs_buffer *out, hs_text descriptor);
void hs_descriptor_from_java(hs_buffer *out, hs_text java);

/* Dex files spell a character above U+FFFF as two surrogates. Each of these returns `text` itself
 * if it is ASCII. */
hs_text hs_name_to_utf8(hs_arena *arena, hs_text text);
hs_text hs_name_to_mutf8(hs_arena *arena, hs_text text);

#endif
