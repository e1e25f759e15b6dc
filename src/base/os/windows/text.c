/* Windows's spelling of errors, text and paths. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "base/os/windows/win32.h"

#define LONG_PREFIX L"\\\\?\\"
#define LONG_SHARE_PREFIX L"\\\\?\\UNC\\"
#define DEVICE_PREFIX L"\\\\.\\"

/* errno holds a code that C has no name for as that code plus this. */
enum { OWN_CODES = 0x10000 };

const struct hs_os_naming hs_os_naming = {'\\', .program_suffix = ".exe"};

bool hs_os_ignores_case(const char *path)
{
    (void)path;
    return true;
}

bool hs_win32_fail(DWORD code)
{
    static const struct {
        DWORD code;
        int name;
    } named[] = {{ERROR_FILE_NOT_FOUND, ENOENT},
                 {ERROR_PATH_NOT_FOUND, ENOENT},
                 {ERROR_DELETE_PENDING, ENOENT},
                 {ERROR_ACCESS_DENIED, EACCES},
                 {ERROR_FILE_EXISTS, EEXIST},
                 {ERROR_ALREADY_EXISTS, EEXIST},
                 {ERROR_DIRECTORY, ENOTDIR},
                 {ERROR_DIR_NOT_EMPTY, ENOTEMPTY},
                 {ERROR_DISK_FULL, ENOSPC},
                 {ERROR_NOT_ENOUGH_MEMORY, ENOMEM},
                 {ERROR_INVALID_HANDLE, EBADF},
                 {ERROR_BROKEN_PIPE, EPIPE},
                 {ERROR_NO_DATA, EPIPE},
                 {ERROR_IO_INCOMPLETE, EAGAIN},
                 {WSAEWOULDBLOCK, EAGAIN},
                 {ERROR_LOCK_VIOLATION, EWOULDBLOCK},
                 {ERROR_INSUFFICIENT_BUFFER, ENAMETOOLONG}};
    errno = OWN_CODES + (int)(code & 0xffff);
    for (size_t i = 0; i < ARRAYSIZE(named); i++)
        if (code == named[i].code)
            errno = named[i].name;
    return false;
}

bool hs_win32_check(BOOL is_done)
{
    return is_done || hs_win32_fail(GetLastError());
}

/* Windows has one code for a missing folder, a file in its place, and a missing drive. */
static DWORD find_why_unreached(const wchar_t *path)
{
    hs_win32_text above;
    wchar_t *start = wcscpy(above, path) + wcslen(LONG_PREFIX);
    for (wchar_t *end; (end = wcsrchr(start, L'\\')) != NULL; *end = L'\0') {
        end[end[-1] == L':'] = L'\0'; /* a drive's root keeps its backslash */
        DWORD attributes = GetFileAttributesW(above);
        if (attributes != INVALID_FILE_ATTRIBUTES)
            return attributes & FILE_ATTRIBUTE_DIRECTORY ? ERROR_PATH_NOT_FOUND : ERROR_DIRECTORY;
    }
    return ERROR_INVALID_DRIVE;
}

bool hs_win32_check_at(BOOL is_done, const wchar_t *path)
{
    DWORD cause = GetLastError();
    return is_done ||
           hs_win32_fail(cause == ERROR_PATH_NOT_FOUND ? find_why_unreached(path) : cause);
}

const char *hs_os_cause(int code)
{
    static _Thread_local char cause[1024];
    wchar_t words[sizeof cause / 4];
    if (code < OWN_CODES)
        return strerror(code);
    DWORD flags =
        FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
    DWORD size =
        FormatMessageW(flags, NULL, (DWORD)(code - OWN_CODES), 0, words, ARRAYSIZE(words), NULL);
    while (size && wcschr(L". ", words[size - 1]))
        words[--size] = L'\0';
    if (!size || !WideCharToMultiByte(CP_UTF8, 0, words, -1, cause, sizeof cause, NULL, NULL))
        (void)snprintf(cause, sizeof cause, "Windows error %d", code - OWN_CODES);
    return cause;
}

bool hs_win32_widen(hs_win32_text out, const char *text)
{
    return hs_win32_check(
        MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, out, HS_WIN32_MOST_UNITS));
}

char *hs_win32_narrow(const wchar_t *text)
{
    int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *narrow = calloc((size_t)size + 1, 1);
    if (narrow)
        WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, size, NULL, NULL);
    return narrow;
}

static bool starts(const wchar_t *text, const wchar_t *prefix)
{
    return wcsncmp(text, prefix, wcslen(prefix)) == 0;
}

static bool is_separator(char byte)
{
    return byte == '/' || byte == '\\';
}

bool hs_win32_is_device(const wchar_t *path)
{
    return starts(path, DEVICE_PREFIX);
}

bool hs_win32_path(hs_win32_text out, const char *path)
{
    const DWORD room = HS_WIN32_MOST_UNITS - ARRAYSIZE(LONG_SHARE_PREFIX);
    hs_win32_text full;
    if (!hs_win32_widen(out, path))
        return false;
    DWORD size = GetFullPathNameW(out, room, full, NULL);
    if (size == 0 || size >= room)
        return hs_win32_fail(size ? ERROR_INSUFFICIENT_BUFFER : ERROR_PATH_NOT_FOUND);
    /* Windows takes out/aux.txt for a device too, and what is written there is lost. */
    if (hs_win32_is_device(full) && strpbrk(path, "./\\") &&
        !(is_separator(path[0]) && is_separator(path[1])))
        return hs_win32_fail(ERROR_INVALID_NAME);
    bool is_ready = starts(full, LONG_PREFIX) || hs_win32_is_device(full);
    bool is_share = !is_ready && starts(full, L"\\\\");
    wcscpy(out, is_ready ? L"" : is_share ? LONG_SHARE_PREFIX : LONG_PREFIX);
    wcscat(out, is_share ? full + 2 : full);
    return true;
}

char *hs_os_path_of(hs_os_file file)
{
    hs_win32_text path;
    DWORD size = GetFinalPathNameByHandleW(hs_win32_handle(file), path, HS_WIN32_MOST_UNITS, 0);
    if (!hs_win32_check(size != 0 && size < HS_WIN32_MOST_UNITS))
        return NULL;
    wchar_t *start = path;
    if (starts(path, LONG_SHARE_PREFIX)) {
        start += wcslen(LONG_SHARE_PREFIX) - 2;
        *start = L'\\';
    } else if (starts(path, LONG_PREFIX)) {
        start += wcslen(LONG_PREFIX);
    }
    for (wchar_t *at = start; (at = wcschr(at, L'\\')) != NULL;)
        *at = L'/';
    return hs_win32_narrow(start);
}

size_t hs_os_root_size(const char *path)
{
    size_t size = 0;
    if (is_separator(path[0]) && is_separator(path[1])) { /* \\server\share, or \\?\C: */
        size = 2 + strcspn(path + 2, "/\\");
        size += path[size] ? 1 + strcspn(path + size + 1, "/\\") : 0;
    } else if ((path[0] | 0x20) >= 'a' && (path[0] | 0x20) <= 'z' && path[1] == ':') {
        size = 2;
    }
    return size + is_separator(path[size]);
}
