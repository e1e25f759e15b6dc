/* What Mono and CoreCLR have in common: their apps are assemblies. */
#ifndef HS_RUNTIMES_DOTNET_H
#define HS_RUNTIMES_DOTNET_H

#include "engine/runtime.h"
#include "formats/cil/successor.h"

/* The `state` of either's build starts with this. */
typedef struct hs_dotnet_build {
    const hs_cil_dialect *dialect; /* the only field to set before hs_dotnet_open */
    hs_assemblies app;
} hs_dotnet_build;

/* Never NULL: a build with no app has an empty set. */
static inline hs_assemblies *hs_dotnet_assemblies_of(const hs_build *build)
{
    return &((hs_dotnet_build *)build->state)->app;
}

/* For hs_runtime. */
extern const hs_app_folder hs_dotnet_folder;
extern const hs_carrier hs_dotnet_carrier;
bool hs_dotnet_recognise_app(hs_bytes bytes);
bool hs_dotnet_open(hs_build *build, hs_error *error);
json_t *hs_dotnet_describe_app(hs_build *build);
bool hs_dotnet_find_lack(const char **lack, hs_build *build, const char *rule,
                         const hs_profile *bound, const hs_texts *wildcards, hs_error *error);
/* For the hs_writer of "text": a name on each line. */
bool hs_dotnet_write_list(hs_bytes *out, const hs_writer *writer, const hs_profile *profile,
                          hs_build *build, hs_error *error);
/* For split_name, from parts that are still escaped. `nesting` stands before a nested type. */
hs_name_parts hs_dotnet_name_parts(hs_arena *arena, hs_text assembly, hs_text type, hs_text method,
                                   char nesting);

typedef struct hs_dotnet_module {
    hs_text name, mvid;
} hs_dotnet_module;
/* A new array, as describe_app has it. Sorts the modules. */
json_t *hs_dotnet_describe_modules(hs_dotnet_module *modules, size_t count);

#endif
