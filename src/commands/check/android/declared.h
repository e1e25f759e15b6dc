/* The top-level classes that a Java or Kotlin source file compiles to, told without a compiler. */
#ifndef HS_COMMANDS_CHECK_ANDROID_DECLARED_H
#define HS_COMMANDS_CHECK_ANDROID_DECLARED_H

#include "base/text.h"

bool hs_declared_is_source(const char *path);
/* Each as a descriptor. For Kotlin they include the class of the file itself. */
hs_texts hs_declared_classes(hs_arena *arena, const char *path, hs_text source);

#endif
