/* A library before it is dexed: an AAR, or a JAR of class files. */
#ifndef HS_FORMATS_DEX_LIBRARY_H
#define HS_FORMATS_DEX_LIBRARY_H

#include "base/file.h"
#include "base/zip.h"

#define HS_LIBRARY_JAR "classes.jar"
#define HS_LIBRARY_RULES "baseline-prof.txt"

/* For an archive that has no dex file. */
bool hs_library_recognise(hs_zip *zip);
/* Whether the bytes are a library that has rules for the apps that use it. */
bool hs_library_has_rules(hs_bytes bytes);
/* Reads those of such a library. They get the path LIBRARY!/baseline-prof.txt. */
bool hs_library_read_rules(hs_file *out, hs_arena *arena, const hs_file *library, hs_error *error);
/* Its classes as one or more stubs (see stub.h). The caller adds the file's name to a message. */
bool hs_library_make_stubs(hs_texts *out, hs_arena *arena, hs_bytes bytes, hs_error *error);

#endif
