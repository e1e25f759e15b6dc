/* Counting binary profiles by name, while naming each method of the app at most once. */
#ifndef HS_RUNTIMES_ANDROID_COUNT_H
#define HS_RUNTIMES_ANDROID_COUNT_H

#include "runtimes/android/build.h"

/* Notes the entries of one adopted profile in the tally. Every call must give the same tally. */
void hs_android_count(hs_tally *tally, hs_android_build *android, const hs_art_profile *adopted);

#endif
