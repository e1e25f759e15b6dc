#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "base/os/windows/win32.h"

typedef struct command_line {
    hs_win32_text text;
    size_t size; /* goes on counting past the end */
} command_line;

static void repeat(command_line *line, wchar_t unit, size_t count)
{
    for (; count; count--, line->size++)
        if (line->size < HS_WIN32_MOST_UNITS)
            line->text[line->size] = unit;
}

/* A program splits its own command line. By the C runtime's rules, backslashes are plain unless a
 * quote follows them. Each argument is quoted, so that none is expanded as a wildcard. */
static void add_quoted(command_line *line, const wchar_t *argument)
{
    repeat(line, L'"', 1);
    for (size_t backslashes = 0;; argument++) {
        if (*argument == L'"' || !*argument)
            repeat(line, L'\\', backslashes + (*argument == L'"'));
        if (!*argument)
            break;
        repeat(line, *argument, 1);
        backslashes = *argument == L'\\' ? backslashes + 1 : 0;
    }
    repeat(line, L'"', 1);
}

static bool join_arguments(command_line *out, const char *const *arguments)
{
    hs_win32_text argument;
    for (out->size = 0; *arguments; arguments++) {
        if (!hs_win32_widen(argument, *arguments))
            return false;
        add_quoted(out, argument);
        repeat(out, arguments[1] ? L' ' : L'\0', 1);
    }
    errno = E2BIG;
    return out->size <= HS_WIN32_MOST_UNITS;
}

/* Windows itself would look in the working folder first, where a checkout could have a git.exe. A
 * .bat or .cmd file is not taken, since a shell would read its arguments. */
static bool find_program(hs_win32_text out, const char *name)
{
    hs_win32_text folders, file;
    const char *path = hs_os_variable("PATH");
    if (!hs_win32_widen(folders, path ? path : "") || !hs_win32_widen(file, name))
        return false;
    wchar_t *rest = NULL;
    for (wchar_t *folder = folders; (folder = wcstok_s(folder, L";\"", &rest)); folder = NULL) {
        bool is_absolute = folder[1] == L':' || folder[0] == L'\\' || folder[0] == L'/';
        DWORD size =
            is_absolute ? SearchPathW(folder, file, L".exe", HS_WIN32_MOST_UNITS, out, NULL) : 0;
        if (size && size < HS_WIN32_MOST_UNITS)
            return true;
    }
    return hs_win32_fail(ERROR_FILE_NOT_FOUND);
}

/* Each variable ends with a NUL, and so does the whole. The caller frees it. */
static wchar_t *join_environment(const char *const *environment)
{
    size_t room = 2, size = 0;
    for (const char *const *variable = environment; *variable; variable++)
        room += strlen(*variable) + 1;
    wchar_t *block = calloc(room, sizeof *block);
    for (; block && *environment; environment++)
        size += (size_t)MultiByteToWideChar(CP_UTF8, 0, *environment, -1, block + size,
                                            (int)(room - size));
    return block;
}

/* The child inherits the handles that are listed, and no other. */
static bool create_process(hs_os_child *out, const wchar_t *program, wchar_t *line,
                           wchar_t *environment, HANDLE streams[HS_OS_STREAM_COUNT])
{
    HANDLE listed[HS_OS_STREAM_COUNT];
    size_t count = 0;
    for (int i = 0; i < HS_OS_STREAM_COUNT; i++)
        if (streams[i])
            listed[count++] = streams[i];
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    STARTUPINFOEXW start = {{sizeof start, .dwFlags = STARTF_USESTDHANDLES, .hStdInput = streams[0],
                             .hStdOutput = streams[1], .hStdError = streams[2]},
                            malloc(size)};
    PROCESS_INFORMATION started = {0};
    bool has_list = start.lpAttributeList &&
                    InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size);
    bool done = hs_win32_check(
        has_list &&
        UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                  listed, count * sizeof(HANDLE), NULL, NULL) &&
        CreateProcessW(program, line, NULL, NULL, TRUE,
                       EXTENDED_STARTUPINFO_PRESENT | CREATE_UNICODE_ENVIRONMENT, environment, NULL,
                       &start.StartupInfo, &started));
    if (has_list)
        DeleteProcThreadAttributeList(start.lpAttributeList);
    free(start.lpAttributeList);
    if (done) {
        CloseHandle(started.hThread);
        *out = (hs_os_child)started.hProcess;
    }
    return done;
}

bool hs_os_spawn(hs_os_child *out, const char *const *arguments, const char *const *environment,
                 const hs_os_file streams[HS_OS_STREAM_COUNT])
{
    hs_win32_text program;
    command_line line;
    if (!find_program(program, arguments[0]) || !join_arguments(&line, arguments))
        return false;
    wchar_t *block = join_environment(environment);
    if (!block)
        return false;
    /* A stream of ours that is closed cannot be copied, and so is closed for the child too. */
    HANDLE self = GetCurrentProcess(), copies[HS_OS_STREAM_COUNT] = {0};
    for (int i = 0; i < HS_OS_STREAM_COUNT; i++) {
        hs_os_file stream = streams[i] != HS_OS_NO_FILE ? streams[i] : hs_os_inherited(i);
        DuplicateHandle(self, hs_win32_handle(stream), self, &copies[i], 0, TRUE,
                        DUPLICATE_SAME_ACCESS);
    }
    bool done = create_process(out, program, line.text, block, copies);
    for (int i = 0; i < HS_OS_STREAM_COUNT; i++)
        if (copies[i])
            CloseHandle(copies[i]);
    free(block);
    return done;
}

void hs_os_kill(hs_os_child child)
{
    TerminateProcess(hs_win32_handle(child), 1);
}

bool hs_os_reap(int *status, hs_os_child child, bool waits)
{
    HANDLE process = hs_win32_handle(child);
    DWORD code;
    if (WaitForSingleObject(process, waits ? INFINITE : 0) == WAIT_TIMEOUT)
        return false;
    /* A crash has a code such as 0xc0000005, and counts as SIGSEGV. */
    *status = !GetExitCodeProcess(process, &code) ? -1 : code > INT_MAX ? 128 + 11 : (int)code;
    CloseHandle(process);
    return true;
}
