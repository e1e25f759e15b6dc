/* Android's rules, as people write them in a file or a setting. */
#include "runtimes/android/android.h"
#include "runtimes/android/required.h"

const hs_rule_syntax hs_android_rules = {
    .find_lack = hs_android_find_lack,
};
