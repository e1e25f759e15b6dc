/* What hotset refuses to read. docs/formats.md states these limits for users. */
#ifndef HS_BASE_LIMITS_H
#define HS_BASE_LIMITS_H

#include <stddef.h>

#define HS_MIB ((size_t)1 << 20)

#define HS_MAX_PIPE_BYTES (1024 * HS_MIB) /* a pipe cannot be mapped, so it is held in memory */
#define HS_MAX_FOLDER_DEPTH 64

#define HS_MAX_ZIP_ENTRY_BYTES (1024 * HS_MIB)
#define HS_MAX_APP_CODE_BYTES (2047 * HS_MIB) /* all dex files of an app, inflated */
#define HS_MAX_DEX_FILES 4096
#define HS_MAX_NAME_BYTES 65535 /* a class file's own limit for a name or signature */

#define HS_MAX_ART_PROFILE_BYTES 100000000 /* inflated; ART's limit for boot profiles */
#define HS_MAX_RULE_BYTES HS_MIB
#define HS_MAX_PATTERN_BYTES 4096 /* a rule with wildcards */

#define HS_MAX_CONFIG_BYTES HS_MIB
#define HS_MAX_STORE_NAME_BYTES 200 /* a target or revision, which becomes a file name */

#endif
