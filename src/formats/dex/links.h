/* Which source methods each dex method of a shrunk app stands for, and the reverse. */
#ifndef HS_FORMATS_DEX_LINKS_H
#define HS_FORMATS_DEX_LINKS_H

#include "formats/dex/app.h"
#include "formats/dex/mapping.h"

/* Chains of these end in HS_NONE. */
typedef struct hs_link {
    uint32_t name;
    hs_dex_ref method;
    uint32_t next_of_name, next_of_method, next_of_owner;
} hs_link;

typedef struct hs_link_owner {
    uint32_t first_link;
    hs_text host;      /* the dex class that has its constructor; empty if none has */
    hs_dex_ref merged; /* the merged class that it is a part of; the dex is HS_NONE if none is */
} hs_link_owner;

/* What the mapping says of a dex method. It has both bits if R8 made it and inlined source code. */
enum { HS_LINK_SYNTHESIZED = 1, HS_LINK_HAS_SOURCE = 2 };

typedef struct hs_links {
    HS_LIST(hs_link) all;
    hs_names names; /* of source methods */
    HS_LIST(uint32_t) first_of_name;
    uint32_t **first_of_method;           /* by dex file and method index */
    uint8_t **traits;                     /* in the same way: HS_LINK_ bits */
    HS_LIST(hs_dex_ref) with_synthesized; /* the classes that have such a method */
    hs_names owner_names;                 /* the source classes of those methods */
    HS_LIST(hs_link_owner) owners;
} hs_links;

/* Every method that the app defines gets at least one link. */
void hs_links_make(hs_links *out, hs_arena *arena, const hs_app *app, const hs_mapping *mapping);

static inline unsigned hs_links_traits(const hs_links *links, hs_dex_ref method)
{
    return links->traits[method.dex][method.index];
}

/* The method's own source name. The app must define the method. */
hs_method_name hs_links_own_name(const hs_links *links, hs_dex_ref method);

/* Appends the name of a method that the mapping does not list: only its types were renamed. */
void hs_links_write_unlisted(hs_buffer *out, const hs_mapping *mapping,
                             const hs_method_name *in_dex);

#endif
