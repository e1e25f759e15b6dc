#include "targets.h"

#include "base/compress.h"
#include "base/hash.h"
#include "base/json.h"
#include "base/zip.h"
#include "cli/commands.h"
#include "compat/aprofutil/command.h"
#include "compat/profgen/command.h"
#include "compat/profman/command.h"
#include "engine/config.h"
#include "engine/filter.h"

#define TO_LIST " --force --to text -o " HS_FUZZ_LIST
#define RECORD "store/default/named/old/"
#define FOLLOWS true

hs_bytes hs_fuzz_cut(hs_bytes *rest)
{
    hs_bytes part = hs_text_slice(*rest, 0, hs_text_search(*rest, HS_FUZZ_SEPARATOR));
    *rest = hs_text_from(*rest, part.size + HS_FUZZ_SEPARATOR.size);
    return part;
}

/* A profile or its metadata whose magic is in capitals has its body plain, with no sizes. */
static hs_bytes deflate_body(hs_arena *arena, hs_bytes plain)
{
    hs_buffer file = {.arena = arena};
    bool is_profile = hs_text_skip(&plain, HS_TEXT("PRO\0"));
    if (!is_profile && !hs_text_skip(&plain, HS_TEXT("PRM\0")))
        return plain;
    size_t head_size = hs_text_starts(plain, is_profile ? HS_TEXT("012") : HS_TEXT("002")) ? 6 : 5;
    hs_bytes body = hs_text_from(plain, head_size), packed = hs_deflate(arena, body);
    hs_buffer_text(&file, is_profile ? HS_TEXT("pro\0") : HS_TEXT("prm\0"));
    hs_buffer_text(&file, hs_text_slice(plain, 0, head_size));
    hs_buffer_uint(&file, body.size, 4);
    hs_buffer_uint(&file, packed.size, 4);
    hs_buffer_text(&file, packed);
    return hs_buffer_view(&file);
}

/* What is no archive yet is its members: each a line with its name, then its content. */
static hs_bytes zip_members(hs_arena *arena, hs_bytes plain)
{
    HS_LIST(hs_zip_member) members = {0};
    hs_bytes archive;
    hs_error error;
    if (hs_zip_recognise(plain))
        return plain;
    for (hs_bytes rest = plain; rest.size;) {
        hs_bytes content = hs_fuzz_cut(&rest);
        const char *name = hs_text_copy(arena, hs_text_cut(&content, '\n')).data;
        HS_PUSH(arena, &members, (hs_zip_member){name, deflate_body(arena, content)});
    }
    return hs_zip_write(&archive, arena, members.items, members.count, &error) ? archive : plain;
}

/* A record states the digest of its outline. */
static hs_bytes state_digest(hs_arena *arena, hs_bytes outline)
{
    json_t *record = hs_json_own(arena, json_load_file(RECORD "record.json", 0, NULL));
    json_object_set_new(record, "outline", json_string(hs_digest_of(outline).hex));
    json_dump_file(record, RECORD "record.json", 0);
    return outline;
}

/* And that of its ages. */
static hs_bytes state_ages(hs_arena *arena, hs_bytes ages)
{
    json_t *record = hs_json_own(arena, json_load_file(RECORD "record.json", 0, NULL));
    json_object_set_new(record, "ages",
                        json_pack("{si ss}", "oldest", 300, "digest", hs_digest_of(ages).hex));
    json_dump_file(record, RECORD "record.json", 0);
    return ages;
}

/* And that of its change lists. The input is those of three runs: a compile, a skip and a compile.
 */
static hs_bytes state_changes(hs_arena *arena, hs_bytes changes)
{
    json_t *record = hs_json_own(arena, json_load_file(RECORD "record.json", 0, NULL));
    json_t *runs = json_array();
    hs_text rest = changes;
    for (int i = 0; i < 3; i++) {
        size_t size =
            HS_MIN(hs_text_find(hs_text_from(rest, changes.size / 4), '\n') + changes.size / 4 + 1,
                   rest.size);
        json_array_append_new(runs, json_pack("{ss s{ss ss} so}", "digest", "0", "decision",
                                              "verdict", i % 2 ? "skip" : "compile", "reason", "",
                                              "changes", hs_json_count(size)));
        rest = hs_text_from(rest, size);
    }
    json_object_set_new(record, "runs", runs);
    json_object_set_new(record, "changes", json_string(hs_digest_of(changes).hex));
    json_dump_file(record, RECORD "record.json", 0);
    return changes;
}

/* The plain list would be read in place of the gzipped one. */
static hs_bytes remove_plain_list(hs_arena *arena, hs_bytes packed)
{
    (void)arena;
    (void)remove(RECORD "reference.txt");
    return packed;
}

/* Stands in for `update`, which would read and write wherever the input says. */
static bool load_config(hs_call *call, hs_error *error)
{
    hs_config config;
    hs_settings_list targets;
    hs_filter *filter;
    bool is_sound = hs_config_load(&config, call->arena, "input", error) &&
                    hs_config_select(&targets, &config, &call->operands, &call->flags, error);
    for (size_t i = 0; is_sound && i < targets.count; i++)
        is_sound = hs_filter_compile(&filter, call->arena, &targets.items[i], error);
    return is_sound;
}

static const hs_command config_command = {.name = "config", .run = load_config};

static const hs_fuzz_target targets[] = {
    {"dex", "input",
     .steps = {{&hs_convert_command, "everything.txt --app input" TO_LIST},
               {&hs_convert_command, "rules.txt --app input --force --to art-015 -o made", FOLLOWS},
               {&hs_show_command, "input --mapping mapping.txt", FOLLOWS},
               {&hs_export_command, "--store store --revision old --app input --force --out out",
                FOLLOWS}}},
    {"package",
     "input.jar",
     zip_members,
     {{&hs_show_command, "input.jar"},
      {&hs_check_command, "input.jar --config none --store none", FOLLOWS},
      {&hs_embed_command, "input.jar --reference everything.txt --force --config none -o made"},
      {&hs_profgen_command, "extractProfile -a input.jar -odm made", FOLLOWS},
      {&hs_profgen_command, "expandWildcards -p everything.txt -o made input.jar"}}},
    {"library",
     "input.aar",
     zip_members,
     {{&hs_convert_command, "everything.txt --app input.aar" TO_LIST},
      {&hs_convert_command, "input.aar" TO_LIST, FOLLOWS},
      {&hs_check_command, "input.aar --config none --store none", FOLLOWS},
      {&hs_check_command, "input.aar shipped.apk --config none --store none", FOLLOWS}}},
    {"mapping", "input",
     .steps = {{&hs_show_command, "input"},
               {&hs_convert_command, "everything.txt --app small.dex --mapping input" TO_LIST,
                FOLLOWS},
               {&hs_convert_command,
                "source.txt --app small.dex --mapping input --force --to art-015 -o made", FOLLOWS},
               {&hs_profgen_command, "print -p source.txt -a small.dex -m input", FOLLOWS}}},
    {"art",
     "input",
     deflate_body,
     {{&hs_show_command, "input"},
      {&hs_convert_command, "input --app app.dex" TO_LIST, FOLLOWS},
      {&hs_convert_command, "input app.prof --to art-015 -o made", FOLLOWS},
      {&hs_convert_command, "input --to art-010 -o made", FOLLOWS},
      {&hs_profman_command, "--dump-only --profile-file=input --apk=app.apk", FOLLOWS},
      {&hs_profman_command, "--dump-classes-and-methods --profile-file=input --apk=app.apk",
       FOLLOWS},
      {&hs_profgen_command, "dumpProfile -p input -a app.apk -o made", FOLLOWS}}},
    {"dump", "input",
     .steps = {{&hs_show_command, "input"},
               {&hs_convert_command, "input" TO_LIST, FOLLOWS},
               {&hs_convert_command, "input --app app.apk" TO_LIST, FOLLOWS},
               {&hs_convert_command, "input --app app.apk --force --to art-015 -o made", FOLLOWS},
               {&hs_convert_command,
                "input --app app.apk --min-share 50 --force --to text-profman -o made", FOLLOWS}}},
    {"rules", "input",
     .steps =
         {{&hs_convert_command, "input" TO_LIST},
          {&hs_convert_command, "input --app app.dex --force --to art-015 -o made"},
          {&hs_convert_command, "input --min-share 50 --to text-profman -o made", FOLLOWS},
          {&hs_profgen_command, "bin input -a app.dex -o made"},
          {&hs_profman_command, "--create-profile-from=input --apk=app.dex --dex-location=base.apk "
                                "--reference-profile-file=created"},
          {&hs_check_command, "input --app app.dex --fix --order name --config none --store none"},
          {&hs_update_command,
           "--reference input --emit text=input --merge follow --fresh rules.txt --force --out "
           "kept",
           FOLLOWS},
          {&hs_update_command,
           "--reference input --emit text=input --old-app app.dex --app next.dex --force --out out",
           FOLLOWS}}},
    {"aprof", "input",
     .steps = {{&hs_convert_command, "input" TO_LIST},
               {&hs_convert_command, "input --app Parts.dll --force --to aprof -o made", FOLLOWS},
               {&hs_show_command, "input", FOLLOWS},
               {&hs_aprofutil_command, "-a -s --skip-count=1 -o made input"}}},
    {"assembly", "input",
     .steps = {{&hs_convert_command, "parts.txt --app input" TO_LIST},
               {&hs_convert_command, "parts.mlpd --app input --force --to aprof -o made", FOLLOWS},
               {&hs_convert_command, "methods.txt --app input --force --to mibc -o made", FOLLOWS},
               {&hs_export_command,
                "--reference parts.txt --old-app Parts.dll --app input --force --out out", FOLLOWS},
               {&hs_export_command,
                "--reference methods.txt --old-app Parts.dll --app input --force --out out",
                FOLLOWS},
               {&hs_show_command, "input"}}},
    {"nettrace", "input",
     .steps = {{&hs_convert_command, "input" TO_LIST},
               {&hs_convert_command, "input --app Parts.dll --force --to mibc -o made", FOLLOWS},
               {&hs_show_command, "input --app Parts.dll", FOLLOWS}}},
    {"mibc", "input",
     .steps = {{&hs_convert_command, "input" TO_LIST},
               {&hs_convert_command, "input --to mibc-zip -o made", FOLLOWS},
               {&hs_convert_command, "input --app Parts.dll --force --to mibc -o made", FOLLOWS},
               {&hs_show_command, "input", FOLLOWS}}},
    {"mlpd", "input",
     .steps = {{&hs_mlpd_command, "report input"},
               {&hs_mlpd_command, "events input", FOLLOWS},
               {&hs_convert_command, "input --app Parts.dll" TO_LIST, FOLLOWS}}},
    {"perf", "input",
     .steps = {{&hs_perf_command, "dump input"},
               {&hs_perf_command, "report input --off-cpu"},
               {&hs_perf_command, "report input", FOLLOWS},
               {&hs_convert_command, "input --app app.dex --credit stack" TO_LIST},
               {&hs_show_command, "input", FOLLOWS},
               {&hs_perf_command, "merge input input -o made"}}},
    {"method_trace", "input",
     .steps = {{&hs_convert_command, "input" TO_LIST},
               {&hs_convert_command, "input --app app.dex --min-calls 2" TO_LIST, FOLLOWS},
               {&hs_show_command, "input --app small.dex --mapping mapping.txt", FOLLOWS}}},
    {"perfetto", "input",
     .steps = {{&hs_show_command, "input"},
               {&hs_convert_command, "input --process com.example.app" TO_LIST, FOLLOWS},
               {&hs_convert_command, "input --app app.dex" TO_LIST, FOLLOWS},
               {&hs_convert_command, "input --app small.dex --mapping mapping.txt" TO_LIST,
                FOLLOWS}}},
    {"dartino", "info input",
     .steps = {{&hs_dartino_command, "frames 32 double info <input"},
               {&hs_dartino_command, "convert info made --to bin", FOLLOWS},
               {&hs_dartino_command, "convert info made --to json", FOLLOWS},
               {&hs_dartino_command, "ticks input info", FOLLOWS},
               {&hs_convert_command, "input --app info" TO_LIST, FOLLOWS}}},
    {"config", "input", .steps = {{&config_command, ""}}},
    {"store",
     RECORD "record.json " RECORD "reference.txt " RECORD "pending.txt " RECORD "gone.txt " RECORD
            "merged.txt store/.journal/steps",
     .steps = {{&hs_export_command, "--store store --revision old --names current --out out"},
               {&hs_update_command,
                "--store store --revision new --base old --app next.dex --fresh rules.txt --force "
                "--no-record --out out",
                FOLLOWS},
               {&hs_explain_command, "Main --store store --revision old", FOLLOWS},
               {&hs_report_command, "--store store --revision old -o made", FOLLOWS},
               {&hs_summary_command, "out/decision.json", FOLLOWS},
               {&hs_log_command, "--store store"}}},
    {"outline",
     RECORD "outline.bin",
     state_digest,
     {{&hs_export_command, "--store store --revision old --app next.dex --force --out out"}}},
    {"ages",
     RECORD "ages.bin",
     state_ages,
     {{&hs_update_command, "--store store --revision new --base old --fresh rules.txt "
                           "--expire-after 9 --force --no-record --out out"}}},
    {"changes",
     RECORD "changes.txt",
     state_changes,
     {{&hs_report_command, "--store store --revision old -o made"}}},
    {"gzipped",
     RECORD "reference.txt.gz",
     remove_plain_list,
     {{&hs_export_command, "--store store --revision old --out out"}}},
};

const hs_fuzz_target *hs_fuzz_target_named(const char *name)
{
    for (size_t i = 0; i < HS_COUNT(targets); i++)
        if (strcmp(targets[i].name, name) == 0)
            return &targets[i];
    return NULL;
}
