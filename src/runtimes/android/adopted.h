/* What the readers of binary profiles and of dumps leave in the build. */
#ifndef HS_RUNTIMES_ANDROID_ADOPTED_H
#define HS_RUNTIMES_ANDROID_ADOPTED_H

#include "runtimes/android/build.h"

/* Keeps what a file has given by index, until it is named, and counts it for a tally. `adopted` is
 * from hs_art_profile_of_app. */
bool hs_android_take_adopted(hs_reading *reading, const hs_art_profile *adopted, hs_error *error);

#endif
