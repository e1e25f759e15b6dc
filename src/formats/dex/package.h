/* Finding an app's dex files in APKs, sets of them, bundles, JARs and bare files, without inflating
 * any. */
#ifndef HS_FORMATS_DEX_PACKAGE_H
#define HS_FORMATS_DEX_PACKAGE_H

#include "base/file.h"
#include "base/zip.h"

/* One dex file, container or library, not yet read. */
typedef struct hs_dex_source {
    hs_file file; /* an APK in a set is called SET!/ENTRY */
    hs_zip *zip;  /* NULL for a bare dex file, and for a library */
    hs_zip_entry entry;
    const char *location; /* of its APK on a device, such as base.apk */
    const char *package;  /* the app's id; NULL unless an APK's manifest tells it */
    bool is_split;        /* its APK's manifest says so */
    bool is_library;      /* the file is an AAR, or a JAR of class files */
} hs_dex_source;

typedef HS_LIST(hs_dex_source) hs_dex_sources;

bool hs_package_recognise(hs_bytes bytes);

/* Appends FOLDERclasses.dex, FOLDERclasses2.dex and so on, up to the first that is missing, as ART
 * does. `archive` gives the file, zip and location. Returns how many there were. */
size_t hs_package_list_multidex(hs_dex_sources *out, hs_arena *arena, const hs_dex_source *archive,
                                const char *folder);

/* The dex files of all the files of one app: the base first, then the splits by name, whatever the
 * order of `files`. `locations` is empty, or names each file's place on a device.
 * If none has a dex file, the libraries among them are listed instead. */
bool hs_package_list(hs_dex_sources *out, hs_arena *arena, const hs_file *files, size_t count,
                     const hs_strings *locations, hs_error *error);

bool hs_package_is_library(hs_arena *arena, const hs_file *file);
/* Sets *out to the base APK if `file` is a set of APKs, and otherwise to `file`. */
bool hs_package_find_base(hs_file *out, hs_arena *arena, const hs_file *file, hs_error *error);

#endif
