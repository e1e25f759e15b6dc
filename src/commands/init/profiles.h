/* The profiles that a project has, in the places where its tools and people put them. */
#ifndef HS_COMMANDS_INIT_PROFILES_H
#define HS_COMMANDS_INIT_PROFILES_H

#include "commands/init/modules.h"

/* A target reads only those of the first kind that it has. */
typedef enum hs_place_kind {
    HS_PLACE_GIVEN,      /* by --fresh */
    HS_PLACE_GENERATED,  /* by the androidx.baselineprofile plugin */
    HS_PLACE_COLLECTED,  /* a folder called `profiles` */
    HS_PLACE_RECORDED,   /* Macrobenchmark's output */
    HS_PLACE_CHECKED_IN, /* any other file of rules that the build takes */
    HS_PLACE_NONE,
} hs_place_kind;

typedef struct hs_profile_place {
    hs_place_kind kind;
    const char *path;
    const hs_module *module; /* whose code it is about */
    const char *source_set;  /* `main`, a flavor, a build type or a variant */
    bool has_wildcards;      /* then it can only be read with the app */
} hs_profile_place;

typedef HS_LIST(hs_profile_place) hs_profile_places;

/* `main_app` gets those that do not say which module they are about. */
hs_profile_places hs_profile_places_find(hs_arena *arena, const hs_modules *modules,
                                         const hs_module *main_app);

#endif
