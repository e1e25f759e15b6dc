/* An archive of APKs, as bundletool's .apks. It holds the same code many times over, for different
 * devices: as splits in several variants, as standalone APKs, as an instant app. */
#ifndef HS_FORMATS_DEX_APK_SET_H
#define HS_FORMATS_DEX_APK_SET_H

#include "base/zip.h"

/* The names of the entries that hold the app's code once. None if the archive is no such set. */
hs_strings hs_apk_set_choose(hs_arena *arena, hs_zip *zip);

/* bundletool calls the split with a module's code MODULE-master.apk, and its later variants
 * MODULE-master_2.apk and so on. Returns MODULE, or an empty text for any other name. */
hs_text hs_apk_set_module_of(hs_text file_name);

#endif
