#include "engine/table.h"

static const hs_runtime *const runtimes[] = {&hs_art_runtime, &hs_mono_runtime,
                                             &hs_dartino_runtime};

/* Tried in order: those with a magic number come before those of text. */
static const hs_reader *const readers[] = {
    &hs_art_profile_reader, &hs_aprof_reader,       &hs_mlpd_reader,         &hs_perf_reader,
    &hs_coreclr_reader,     &hs_art_archive_reader, &hs_profm_reader,        &hs_dex_reader,
    &hs_tally_reader,       &hs_ticks_reader,       &hs_dartino_text_reader, &hs_mono_text_reader,
    &hs_mapping_reader,
};

const hs_runtime *hs_runtime_named(const char *name)
{
    for (size_t i = 0; i < HS_COUNT(runtimes); i++)
        if (strcmp(runtimes[i]->name, name) == 0)
            return runtimes[i];
    return NULL;
}

const hs_runtime *hs_runtime_of_app(hs_bytes bytes)
{
    for (size_t i = 0; i < HS_COUNT(runtimes); i++)
        if (runtimes[i]->recognise_app && runtimes[i]->recognise_app(bytes))
            return runtimes[i];
    return NULL;
}

const hs_writer *hs_writer_named(const hs_runtime *runtime, const char *name)
{
    for (size_t i = 0; i < HS_COUNT(runtimes); i++)
        for (const hs_writer *writer = runtimes[i]->writers; writer && writer->name; writer++)
            if ((!runtime || runtime == runtimes[i]) && strcmp(writer->name, name) == 0)
                return writer;
    return NULL;
}

hs_strings hs_writer_names(hs_arena *arena, const hs_runtime *runtime)
{
    hs_strings names = {0};
    for (size_t i = 0; i < HS_COUNT(runtimes); i++)
        for (const hs_writer *writer = runtimes[i]->writers; writer && writer->name; writer++)
            if (hs_writer_named(runtime, writer->name) == writer)
                HS_PUSH(arena, &names, writer->name);
    return names;
}

const hs_reader *hs_reader_of(hs_bytes bytes)
{
    for (size_t i = 0; i < HS_COUNT(readers); i++)
        if (readers[i]->recognise && readers[i]->recognise(bytes))
            return readers[i];
    return &hs_art_text_reader;
}
