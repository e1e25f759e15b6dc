/* Finding an app's dex files in APKs, bundles, JARs and bare files, from the zip directory alone.
 */
#ifndef HS_FORMATS_DEX_PACKAGE_H
#define HS_FORMATS_DEX_PACKAGE_H

#include "base/file.h"
#include "base/zip.h"

/* One dex file or container, not yet read. */
typedef struct hs_dex_source {
    hs_file file;
    hs_zip *zip; /* NULL for a bare dex file */
    hs_zip_entry entry;
    const char *location; /* of its APK on a device, such as base.apk */
    const char *package;  /* the app's id; NULL unless an APK's manifest tells it */
} hs_dex_source;

typedef HS_LIST(hs_dex_source) hs_dex_sources;

bool hs_package_recognise(hs_bytes bytes);

/* Appends FOLDERclasses.dex, FOLDERclasses2.dex and so on, up to the first that is missing, as ART
 * does. `archive` gives the file, zip and location. Returns how many there were. */
size_t hs_package_list_multidex(hs_dex_sources *out, hs_arena *arena, const hs_dex_source *archive,
                                const char *folder);

/* The dex files of all the files of one app: the base first, then the splits by name, whatever the
 * order of `files`. `locations` is empty, or names each file's place on a device. */
bool hs_package_list(hs_dex_sources *out, hs_arena *arena, const hs_file *files, size_t count,
                     const hs_strings *locations, hs_error *error);

#endif
