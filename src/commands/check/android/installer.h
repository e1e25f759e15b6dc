/* Whether an app runs androidx.profileinstaller, which installs the profile that it embeds. */
#ifndef HS_COMMANDS_CHECK_ANDROID_INSTALLER_H
#define HS_COMMANDS_CHECK_ANDROID_INSTALLER_H

#include "formats/dex/manifest.h"
#include "formats/dex/symbols.h"

typedef enum hs_installer_state {
    HS_INSTALLER_ABSENT,
    HS_INSTALLER_UNKNOWN,     /* the app has its code, and no manifest that can be read */
    HS_INSTALLER_IDLE,        /* the app has its code, and nothing is seen to start it */
    HS_INSTALLER_INITIALIZED, /* androidx.startup starts it, as the manifest says */
    HS_INSTALLER_CALLED,      /* the app's own code does */
} hs_installer_state;

typedef struct hs_installer {
    hs_installer_state state;
    const char *version; /* NULL if the package does not tell it */
    uint32_t last_level; /* of the API; HS_NONE if no level is too new for it */
} hs_installer;

/* `base` is the first dex file of the base APK or module. `manifest` is NULL if there is none. */
hs_installer hs_installer_find(hs_symbols *symbols, const hs_dex_source *base,
                               const hs_manifest *manifest);

#endif
