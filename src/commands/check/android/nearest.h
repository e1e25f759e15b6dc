/* The name in an app that a rule most likely meant. */
#ifndef HS_COMMANDS_CHECK_ANDROID_NEAREST_H
#define HS_COMMANDS_CHECK_ANDROID_NEAREST_H

#include "formats/art/rule.h"
#include "formats/dex/symbols.h"

typedef struct hs_nearest {
    hs_symbols *symbols;          /* the only field to set at first */
    hs_texts by_package, by_name; /* the app's classes, in two orders */
    hs_names asked;               /* the classes that have been looked for, */
    hs_texts answers;             /* and what was found for each */
    hs_text listed;               /* the class whose methods are in `methods` */
    hs_texts methods;
    size_t compared; /* methods, in all */
} hs_nearest;

/* A class or a method; it has no data if nothing is near. */
hs_text hs_nearest_find(hs_nearest *nearest, const hs_rule *rule);

#endif
