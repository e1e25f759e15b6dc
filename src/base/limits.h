/* What hotset refuses to read. docs/formats.md states these limits for users. */
#ifndef HS_BASE_LIMITS_H
#define HS_BASE_LIMITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define HS_MIB ((size_t)1 << 20)

#define HS_MAX_PIPE_BYTES (1024 * HS_MIB) /* a pipe cannot be mapped, so it is held in memory */
#define HS_MAX_FOLDER_DEPTH 64

#define HS_MAX_ZIP_ENTRY_BYTES (1024 * HS_MIB)
#define HS_MAX_APP_CODE_BYTES (2047 * HS_MIB) /* all dex files of an app, inflated */
#define HS_MAX_DEX_FILES 4096
#define HS_MAX_DEX_IDS 65536    /* of methods, types, prototypes or classes in one */
#define HS_MAX_NAME_BYTES 65535 /* a class file's own limit for a name or signature */
#define HS_MAX_MAPPED_CLASS_BYTES 4096

#define HS_MAX_TYPE_DEPTH 100                 /* in .NET: of type arguments, or of nested types */
#define HS_MAX_SIGNATURE_BYTES HS_MIB         /* of one .NET method, as text */
#define HS_MAX_TYPE_NAME_BYTES (256 * HS_MIB) /* the names of all types of a .NET app, together */
#define HS_MAX_CORECLR_NAME_BYTES (256 * HS_MIB) /* of all methods of a trace or a .mibc */
#define HS_MAX_TRACE_ITEMS 4000000 /* of methods, types, modules, threads or kinds of event */
#define HS_MAX_TRACE_NAME_BYTES (256 * HS_MIB) /* of a Perfetto trace's slices and processes */
#define HS_MAX_PACKED_BYTES (256 * HS_MIB)     /* one batch of its compressed packets, unpacked */

/* How much more than its own size a thing may stand for, beyond the first few megabytes. */
#define HS_MAX_EXPANSION 100
static inline bool hs_expands_too_far(uint64_t size, uint64_t expanded)
{
    return expanded > 16 * HS_MIB + size * HS_MAX_EXPANSION;
}

#define HS_MAX_ART_PROFILE_BYTES 100000000 /* inflated; ART's limit for boot profiles */
#define HS_MAX_APP_PROFILE_BYTES 1500000   /* inflated; what Android 11 to 14 take for an app */
#define HS_MAX_RULE_BYTES HS_MIB
#define HS_MAX_PATTERN_BYTES 4096 /* a rule with wildcards */
/* All of a file's wildcards may take the first, and the second for each class and method. */
#define HS_MAX_WILDCARD_STEPS 200000000
#define HS_MAX_WILDCARD_STEPS_EACH 50000
#define HS_MAX_REGEX_STEPS 1000000 /* for one pattern and name */
#define HS_MAX_REGEX_BYTES (64 * HS_MIB)

#define HS_MAX_NESTING 32 /* of YAML and JSON */
#define HS_MAX_JSON_BYTES (64 * HS_MIB)
#define HS_MAX_JSON_CONTAINERS 1000000
#define HS_MAX_CONFIG_BYTES HS_MIB /* with or without its aliases written out */
#define HS_MAX_CONFIG_ANCHORS 1000
#define HS_MAX_TARGETS 10000
#define HS_MAX_STORE_NAME_BYTES 200 /* a target or revision, which becomes a file name */

#endif
