/* Choosing the boot image's methods and classes by how many packages use them. */
#ifndef HS_FORMATS_ART_BOOT_IMAGE_H
#define HS_FORMATS_ART_BOOT_IMAGE_H

#include "formats/art/profile.h"
#include "formats/dex/app.h"

typedef struct hs_boot_package {
    hs_text name;
    uint32_t threshold; /* what the package uses needs to pass only this */
} hs_boot_package;

/* A threshold is a percentage of the uses of the most used method, or class. */
typedef struct hs_boot_options {
    uint32_t method_threshold, class_threshold, clean_class_threshold, preloaded_threshold;
    HS_LIST(hs_boot_package) special_packages; /* of two with one name, the later counts */
    hs_names denylist;                         /* not to be preloaded, spelled as in that list */
    bool upgrades_startup, appends_uses, has_caches;
} hs_boot_options;

typedef struct hs_boot_image hs_boot_image;

hs_boot_image *hs_boot_image_new(hs_arena *arena, const hs_app *app,
                                 const hs_boot_options *options);
/* Each of the profile's entries for the app counts as one use of every method and class in it. */
void hs_boot_image_count(hs_boot_image *image, const hs_art_profile *profile);

/* Rules: the classes, then the methods, each sorted by name. */
void hs_boot_image_write_profile(hs_buffer *out, const hs_boot_image *image);
/* Class names as Class.forName takes them, sorted. */
void hs_boot_image_write_preloaded(hs_buffer *out, const hs_boot_image *image);

#endif
