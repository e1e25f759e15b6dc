/* libFuzzer's entry points. HOTSET_FUZZ_TARGET names the target. */
#include <git2.h>
#include <sanitizer/common_interface_defs.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/file.h"
#include "base/json.h"
#include "base/process.h"
#include "commands/convert.h"
#include "targets.h"

int LLVMFuzzerInitialize(const int *count, char ***words);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const hs_fuzz_target *target;
static bool has_ever_succeeded[HS_COUNT(target->steps)];

static void require(bool condition, const char *otherwise)
{
    if (!condition) {
        __sanitizer_report_error_summary(otherwise); /* standard error may be closed */
        abort();
    }
}

static void save(const char *path, hs_bytes content)
{
    FILE *file = fopen(path, "wb");
    require(file && (content.size == 0 || fwrite(content.data, content.size, 1, file) == 1) &&
                fclose(file) == 0,
            "the input cannot be saved");
}

static void save_input(hs_arena *arena, hs_bytes input)
{
    for (hs_text files = hs_text_of(target->files); files.size;) {
        const char *path = hs_text_copy(arena, hs_text_cut(&files, ' ')).data;
        hs_bytes content = files.size ? hs_fuzz_cut(&input) : input;
        save(path, target->pack ? target->pack(arena, content) : content);
    }
}

/* A name that forges a line, or that a reader takes for something else, shows here. */
static void check_list(hs_arena *arena)
{
    const char *path = HS_FUZZ_LIST;
    hs_settings settings = hs_settings_default();
    hs_file list, again;
    hs_error error = {0};
    if (!hs_file_read(&list, arena, path, &error))
        return;
    require(remove(path) != EOF, "the list cannot be removed");
    save(path = "list", list.bytes);
    if (hs_convert(arena, &settings, &(hs_strings){&path, 1}, "text", "again", &error)) {
        require(hs_file_read(&again, arena, "again", &error) &&
                    hs_text_equal(again.bytes, list.bytes),
                "the list reads back as another");
        return;
    }
    hs_error_print(&error);
    require(strstr(error.message, "is empty"), "the list cannot be read back");
}

static bool run_step(const hs_fuzz_step *step)
{
    hs_arena *arena = hs_arena_new();
    hs_strings arguments = {0};
    for (hs_text rest = hs_text_of(step->arguments); rest.size;) {
        const char *word = hs_text_copy(arena, hs_text_cut(&rest, ' ')).data;
        if (word[0] == '<')
            require(freopen(word + 1, "rb", stdin), "standard input cannot be opened");
        else
            HS_PUSH(arena, &arguments, word);
    }
    int status = hs_command_run(step->command, arena, step->command->name, &arguments);
    check_list(arena);
    hs_arena_free(arena);
    has_ever_succeeded[step - target->steps] |= status == HS_OK;
    return status == HS_OK;
}

/* Such a step tests little: its flags or its seeds are out of date. */
static void report_idle_steps(void)
{
    hs_arena *arena = hs_arena_new();
    for (size_t i = 0; target->steps[i].command; i++)
        if (!has_ever_succeeded[i])
            __sanitizer_report_error_summary(hs_format(arena, "never succeeded: %s %s",
                                                       target->steps[i].command->name,
                                                       target->steps[i].arguments));
    hs_arena_free(arena);
}

int LLVMFuzzerInitialize(const int *count, char ***words)
{
    (void)count, (void)words;
    hs_process_start();
    hs_json_start();
    git_libgit2_init(); /* held, or each step would wait for it to start anew */
    const char *name = hs_process_variable("HOTSET_FUZZ_TARGET");
    target = name ? hs_fuzz_target_named(name) : NULL;
    require(target, "HOTSET_FUZZ_TARGET names no target");
    (void)remove(HS_FUZZ_LIST);
    return atexit(report_idle_steps);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    hs_arena *arena = hs_arena_new();
    save_input(arena, (hs_bytes){(const char *)data, size});
    hs_arena_free(arena);
    bool has_succeeded = false;
    for (const hs_fuzz_step *step = target->steps; step->command; step++) {
        if (!step->follows)
            has_succeeded = run_step(step);
        else if (has_succeeded)
            run_step(step);
    }
    return 0;
}
