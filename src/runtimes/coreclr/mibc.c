#include "runtimes/coreclr/mibc.h"

#include "base/outputs.h"
#include "base/path.h"
#include "base/sort.h"
#include "base/zip.h"
#include "formats/coreclr/bind.h"
#include "formats/coreclr/mibc.h"
#include "runtimes/coreclr/coreclr.h"

static const char *entry_name_for(hs_arena *arena, const char *path)
{
    return hs_format(arena, "%s" HS_MIBC_ENTRY_SUFFIX, hs_path_name(path));
}

static bool open_mibc(hs_mibc *out, hs_arena *arena, const hs_file *file, hs_error *error)
{
    return hs_mibc_read(out, arena, file->bytes, error) || hs_fail_in(error, "%s", file->path);
}

static void tell_losses(hs_arena *arena, const char *path, const hs_mibc *mibc)
{
    if (mibc->entry && hs_file_kind_of(path) == HS_FILE_REGULAR &&
        strcmp(mibc->entry, entry_name_for(arena, path)) != 0)
        hs_warn("%s holds %s, so under this name it would stop the compiler; `hotset convert --to "
                "mibc` writes one that may have any name",
                path, mibc->entry);
    if (mibc->unnamed)
        hs_warn("%s: left out %s that no assembly defines, or whose signature is damaged", path,
                hs_format_noun(arena, mibc->unnamed, "method"));
    if (mibc->weighted || mibc->instrumented)
        hs_warn("%s: left out the weights of %s and the instrumentation data of %s, which hold "
                "for one build; to have them used, give the compiler this file too",
                path, hs_format_noun(arena, mibc->weighted, "method"),
                hs_format_count(arena, mibc->instrumented));
}

static bool read_mibc(hs_reading *reading, hs_error *error)
{
    hs_arena *arena = reading->profile.arena;
    hs_coreclr_binder binder =
        hs_coreclr_binder_new(arena, hs_dotnet_assemblies_of(reading->build));
    hs_buffer scratch = {arena};
    hs_mibc mibc;
    if (!open_mibc(&mibc, arena, reading->file, error))
        return false;
    for (size_t i = 0; i < mibc.methods.count; i++) {
        hs_coreclr_complete(&binder, &mibc.methods.items[i]);
        mibc.unnamed += !hs_coreclr_method_add(&reading->profile, &scratch, &mibc.methods.items[i]);
    }
    hs_profile_seal(&reading->profile);
    tell_losses(arena, reading->file->path, &mibc);
    return true;
}

static bool describe_mibc(json_t *facts, hs_reading *reading, hs_error *error)
{
    hs_mibc mibc;
    if (!open_mibc(&mibc, reading->profile.arena, reading->file, error))
        return false;
    json_t *groups = json_array(), *settings = json_array();
    for (size_t i = 0; i < mibc.groups.count; i++)
        json_array_append_new(groups, json_pack("{so so}", "name",
                                                hs_json_text(mibc.groups.items[i].name), "entries",
                                                hs_json_count(mibc.groups.items[i].entry_count)));
    for (size_t i = 1; i < mibc.settings.count; i += 2)
        json_array_append_new(settings,
                              json_pack("{so so}", "name", hs_json_text(mibc.settings.items[i - 1]),
                                        "value", hs_json_text(mibc.settings.items[i])));
    json_object_set_new(facts, "zipped", json_boolean(mibc.entry));
    json_object_set_new(facts, "settings", settings);
    json_object_set_new(facts, "groups", groups);
    hs_json_set_count(facts, "weighted", mibc.weighted);
    hs_json_set_count(facts, "instrumented", mibc.instrumented);
    return true;
}

const hs_reader hs_mibc_reader = {
    .name = "mibc",
    .title = "a ReadyToRun profile",
    .runtime = &hs_coreclr_runtime,
    .recognise = hs_mibc_recognise,
    .read = read_mibc,
    .describe = describe_mibc,
};

/* The methods that a profile lists and a .mibc cannot. */
typedef struct left_out {
    size_t count;
    hs_text first;
} left_out;

static void leave_out(left_out *left, hs_text name)
{
    left->first = left->count++ ? left->first : name;
}

static void tell_left_out(hs_arena *arena, left_out left, const char *cause)
{
    if (left.count)
        hs_note("the .mibc leaves out %s %s, such as %.*s",
                hs_format_noun(arena, left.count, "method"), cause, HS_SHOW(left.first));
}

bool hs_coreclr_write_mibc(hs_bytes *out, const hs_writer *writer, const hs_profile *profile,
                           hs_build *build, hs_error *error)
{
    hs_coreclr_binder binder = hs_coreclr_binder_new(build->arena, hs_dotnet_assemblies_of(build));
    hs_coreclr_methods found = {0};
    left_out left = {0}, global = {0};
    (void)writer;
    for (size_t i = 0; i < profile->entries.count; i++) {
        hs_text name = profile->entries.items[i].name;
        hs_coreclr_method method;
        if (!hs_coreclr_method_parse(&method, build->arena, name) &&
            hs_coreclr_bind(&found, &binder, method) != HS_BOUND)
            leave_out(hs_text_is(method.type.name, HS_GLOBAL_TYPE) ? &global : &left, name);
    }
    if (!build->has_told_losses) {
        if (left.count && !found.count)
            hs_warn("the .mibc is empty; give the assemblies that were recorded as --app");
        tell_left_out(build->arena, left, "whose assembly or type arguments are not in the --app");
        tell_left_out(build->arena, global, "outside all types, which it cannot name");
    }
    build->has_told_losses = true;
    return hs_mibc_write(out, build->arena, &found, error);
}

bool hs_coreclr_zip_mibc(hs_bytes *content, hs_arena *arena, const char *path, hs_error *error)
{
    if (hs_output_is_standard(path))
        return hs_fail(error, HS_USAGE,
                       "a zipped .mibc holds its own file name, so it needs one") ||
               hs_hint(error, "give it a path, or take the format mibc, which may have any name");
    return hs_zip_write(content, arena, &(hs_zip_member){entry_name_for(arena, path), *content}, 1,
                        error);
}

bool hs_coreclr_can_transcode(const hs_inputs *inputs, const hs_writer *writer)
{
    for (size_t i = 0; i < inputs->files.count; i++)
        if (inputs->files.items[i].reader != &hs_mibc_reader)
            return false;
    return inputs->files.count && writer->write == hs_coreclr_write_mibc;
}

typedef struct named_method {
    hs_text name;
    hs_coreclr_method method;
} named_method;

bool hs_coreclr_transcode(hs_bytes *out, const hs_inputs *inputs, const hs_writer *writer,
                          hs_error *error)
{
    hs_arena *arena = inputs->arena;
    HS_LIST(named_method) all = {0};
    (void)writer;
    for (size_t i = 0; i < inputs->files.count; i++) {
        hs_file file;
        hs_mibc mibc;
        if (!hs_input_open(&file, arena, &inputs->files.items[i], error) ||
            !open_mibc(&mibc, arena, &file, error))
            return false;
        tell_losses(arena, file.path, &mibc);
        for (size_t j = 0; j < mibc.methods.count; j++) {
            hs_buffer name = {arena};
            hs_coreclr_method_write(&name, &mibc.methods.items[j]);
            HS_PUSH(arena, &all, (named_method){hs_buffer_view(&name), mibc.methods.items[j]});
        }
    }
    HS_SORT_TEXTS(&all);
    hs_coreclr_methods kept = {0};
    left_out left = {0};
    for (size_t i = 0; i < all.count; i++) {
        const named_method *one = &all.items[i];
        if (hs_coreclr_is_untold(&one->method))
            leave_out(&left, one->name);
        else
            HS_PUSH(arena, &kept, one->method);
    }
    tell_left_out(arena, left, "whose type arguments are not known");
    return hs_mibc_write(out, arena, &kept, error);
}
