#include "engine/registry.h"

const hs_runtime *hs_runtime_named(const char *name)
{
    for (size_t i = 0; hs_runtimes[i]; i++)
        if (strcmp(hs_runtimes[i]->name, name) == 0)
            return hs_runtimes[i];
    return NULL;
}

const hs_runtime *hs_runtime_of_app(hs_bytes bytes)
{
    for (size_t i = 0; hs_runtimes[i]; i++)
        if (hs_runtimes[i]->recognise_app(bytes))
            return hs_runtimes[i];
    return NULL;
}

const hs_writer *hs_writer_named(const hs_runtime *runtime, const char *name)
{
    for (size_t i = 0; hs_runtimes[i]; i++)
        for (const hs_writer *writer = hs_runtimes[i]->writers; writer->name; writer++)
            if ((!runtime || runtime == hs_runtimes[i]) && strcmp(writer->name, name) == 0)
                return writer;
    return NULL;
}

hs_strings hs_writer_names(hs_arena *arena, const hs_runtime *runtime)
{
    hs_strings names = {0};
    for (size_t i = 0; hs_runtimes[i]; i++)
        for (const hs_writer *writer = hs_runtimes[i]->writers; writer->name; writer++)
            if (hs_writer_named(runtime, writer->name) == writer)
                HS_PUSH(arena, &names, writer->name);
    return names;
}
