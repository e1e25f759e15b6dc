/* How Mono spells types in signatures and logs: "Ns.Map`2<int, Ns.A/B[]>". */
#ifndef HS_FORMATS_MONO_SPELLING_H
#define HS_FORMATS_MONO_SPELLING_H

#include "base/text.h"

/* The return type of a method that is known from a log alone. */
#define HS_UNKNOWN_RETURN HS_TEXT("?")

/* The keyword for one of ECMA-335's element types, or NULL. */
const char *hs_spelling_of_element(uint8_t element);
/* "int" for "System.Int32". Any other name loses the dot that stands for no namespace. */
hs_text hs_spelling_of_record(hs_text name);
/* "System.Int32" for "int"; empty for what is no keyword. */
hs_text hs_spelling_expand(hs_text keyword);

/* Takes what precedes the first `separator` outside all brackets off *rest, and the separator. */
hs_text hs_spelling_cut(hs_text *rest, char separator);
/* The number of items in a list with commas between. */
uint32_t hs_spelling_count(hs_text list);
/* Takes "(...)" off the end of *text, and gives what it holds. False if it does not end so. */
bool hs_spelling_take_parameters(hs_text *out, hs_text *text);
/* The same for "<...>", but not where that is the name itself, as in "<Module>". Else empty. */
hs_text hs_spelling_take_arguments(hs_text *name);

#endif
