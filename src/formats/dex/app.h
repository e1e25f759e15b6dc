/* All the dex files of one build, in the order in which a class loader searches them. */
#ifndef HS_FORMATS_DEX_APP_H
#define HS_FORMATS_DEX_APP_H

#include "formats/dex/dex.h"
#include "formats/dex/package.h"

typedef struct hs_app_dex {
    hs_dex dex;
    const hs_dex_source *source;
    const char *location; /* the APK's location, plus "!classesN.dex" after the first file */
    hs_text key;          /* the location's last part: its name in a profile */
    uint32_t checksum;    /* as ART computes it */
} hs_app_dex;

/* A type or method index in one of the app's dex files. */
typedef struct hs_dex_ref {
    uint32_t dex, index;
} hs_dex_ref;

typedef struct hs_app {
    HS_LIST(hs_app_dex) dexes;
    hs_names class_names;        /* the descriptors of the classes that it defines */
    HS_LIST(hs_dex_ref) classes; /* numbered as `class_names`: each one's first definition */
} hs_app;

/* Inflates the sources in parallel, and opens them. They must outlive the app. */
bool hs_app_load(hs_app *out, hs_arena *arena, const hs_dex_sources *sources, hs_error *error);

static inline const hs_dex *hs_app_dex_at(const hs_app *app, uint32_t index)
{
    return &app->dexes.items[index].dex;
}

/* Whether it is class files. Its dex files are then stubs, whose indices are those of no build. */
static inline bool hs_app_is_library(const hs_app *app)
{
    return app->dexes.count && app->dexes.items[0].source->is_library;
}

/* Whether a profile may identify the file by `checksum`. A bare dex file has two checksums: the one
 * in its header, and the one that it would have inside an APK. */
bool hs_app_dex_has_checksum(const hs_app_dex *dex, uint32_t checksum);

/* These take MUTF-8, and find definitions only. */
bool hs_app_find_class(hs_dex_ref *out, const hs_app *app, hs_text descriptor);
bool hs_app_find_method(hs_dex_ref *out, const hs_app *app, const hs_method_name *method);
/* The same where the method's class has been found. */
bool hs_app_find_member(hs_dex_ref *out, const hs_app *app, hs_dex_ref class,
                        const hs_method_name *method);

#endif
