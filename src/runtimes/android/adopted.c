#include "runtimes/android/adopted.h"

bool hs_android_take_adopted(hs_reading *reading, const hs_art_profile *adopted, hs_error *error)
{
    hs_android_build *android = hs_android_build_of(reading->build);
    if (!hs_art_unite(&android->adopted, adopted, error))
        return hs_fail_in(error, "%s", reading->file->path);
    if (reading->tally && !android->counter)
        android->counter =
            hs_art_counter_new(reading->build->arena, reading->tally, &android->symbols);
    if (reading->tally)
        hs_art_count(android->counter, adopted);
    return true;
}
