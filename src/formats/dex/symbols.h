/* The classes and methods of an app, under their source names. Those come from the mapping if there
 * is one, and otherwise from the app. All text here is UTF-8. A method's name is `La/B;->f(I)V`. */
#ifndef HS_FORMATS_DEX_SYMBOLS_H
#define HS_FORMATS_DEX_SYMBOLS_H

#include "formats/dex/app.h"
#include "formats/dex/links.h"

typedef HS_LIST(hs_dex_ref) hs_dex_refs;

/* Used by one thread at a time. Text that it returns lasts as long as its arena. */
typedef struct hs_symbols {
    hs_arena *arena;
    const hs_app *app;
    const hs_mapping *mapping; /* may be NULL */
    hs_links links;            /* empty with no mapping */
    hs_buffer scratch, joined;
    hs_text last_descriptor; /* of the class that was found last */
    hs_dex_ref last_class;
} hs_symbols;

/* Fails if the mapping is of another build. */
bool hs_symbols_open(hs_symbols *out, hs_arena *arena, const hs_app *app, const hs_mapping *mapping,
                     hs_error *error);

/* A copy of the symbols that allocates its results in another arena. */
static inline hs_symbols hs_symbols_in(hs_arena *arena, const hs_symbols *symbols)
{
    return (hs_symbols){arena, symbols->app, symbols->mapping, symbols->links, {arena}, {arena}};
}

/* As hs_app_find_class, and quicker for the same class again. */
bool hs_symbols_find_dex_class(hs_dex_ref *out, hs_symbols *symbols, hs_text dex_descriptor);

/* These convert any type from its dex descriptor to its source name, and back. For a merged class,
 * the second gives the class that it was merged into. It gives an empty text if the name now
 * belongs to another class. */
hs_text hs_symbols_source_type(hs_symbols *symbols, hs_text dex_descriptor);
hs_text hs_symbols_dex_type(hs_symbols *symbols, hs_text source_descriptor);

/* The functions that take a list replace its content. */

/* The names of any method id. A method that a shrinker merged has several; the first is its own. */
void hs_symbols_name_method(hs_texts *out, hs_symbols *symbols, hs_dex_ref method);
/* The definitions that a source method has become: at most one, unless there is a mapping. */
void hs_symbols_find_method(hs_dex_refs *out, hs_symbols *symbols, hs_text name);
/* Whether the app defines the class, or its mapping names it anywhere. */
bool hs_symbols_knows_class(hs_symbols *symbols, hs_text source_descriptor);

/* Lists, in sorted order, every class that the app defines or defines a method of. */
void hs_symbols_list_classes(hs_texts *out, hs_symbols *symbols);
void hs_symbols_list_methods(hs_texts *out, hs_symbols *symbols, hs_text source_descriptor);

#endif
