/* Renaming and removing what may be open. NTFS does both as POSIX would, if it is asked to. FAT,
 * many network drives and wine refuse that request, and get the older one. */
#include <wchar.h>

#include "base/os/windows/win32.h"

/* From ntifs.h: the rest of the headers lack them. */
enum { REPLACE_IF_EXISTS = 0x1, RENAME_AS_POSIX = 0x2, RENAME_IGNORING_READ_ONLY = 0x40 };
enum { REMOVE = 0x1, REMOVE_AS_POSIX = 0x2, REMOVE_IGNORING_READ_ONLY = 0x10 };

#define ASIDE_SUFFIX L".old"

/* Windows opens a file and then renames or removes it. Nobody else may do so in between, or a
 * removal could hit the file under its next name. */
static HANDLE open_to_unname(const wchar_t *path)
{
    return hs_win32_open(path, DELETE | FILE_READ_ATTRIBUTES, FILE_SHARE_READ | FILE_SHARE_WRITE,
                         OPEN_EXISTING, FILE_FLAG_OPEN_REPARSE_POINT);
}

static bool is_refused_as_new(void)
{
    DWORD cause = GetLastError();
    return cause == ERROR_INVALID_PARAMETER || cause == ERROR_INVALID_FUNCTION ||
           cause == ERROR_NOT_SUPPORTED || cause == ERROR_CALL_NOT_IMPLEMENTED;
}

static bool is_in_use(void)
{
    DWORD cause = GetLastError();
    return cause == ERROR_ACCESS_DENIED || cause == ERROR_SHARING_VIOLATION ||
           cause == ERROR_USER_MAPPED_FILE;
}

static bool rename_open(HANDLE file, const wchar_t *to)
{
    union {
        FILE_RENAME_INFO info;
        char bytes[sizeof(FILE_RENAME_INFO) + sizeof(hs_win32_text)];
    } request;
    DWORD name_size = (DWORD)(wcslen(to) * sizeof *to), size = name_size + sizeof request.info;
    request.info =
        (FILE_RENAME_INFO){.Flags = REPLACE_IF_EXISTS | RENAME_AS_POSIX | RENAME_IGNORING_READ_ONLY,
                           .FileNameLength = name_size};
    memcpy(request.bytes + offsetof(FILE_RENAME_INFO, FileName), to, name_size + sizeof *to);
    if (SetFileInformationByHandle(file, FileRenameInfoEx, &request, size))
        return true;
    request.info.Flags = REPLACE_IF_EXISTS;
    return is_refused_as_new() && SetFileInformationByHandle(file, FileRenameInfo, &request, size);
}

static bool is_folder(HANDLE file)
{
    hs_os_facts facts;
    return hs_os_describe(&facts, (hs_os_file)file) && facts.kind == HS_FILE_FOLDER;
}

/* Where an open file cannot be replaced, it can still be renamed. Between the two steps, other runs
 * wait for the mutex before they believe that the name is missing. A kill there leaves the old
 * content under `aside`. */
static bool swap(HANDLE file, const wchar_t *to, const wchar_t *aside)
{
    HANDLE mutex = hs_win32_take_swap_mutex();
    HANDLE old = CreateFileW(to, DELETE | FILE_READ_ATTRIBUTES, FILE_SHARE_READ | FILE_SHARE_WRITE,
                             NULL, OPEN_EXISTING, FILE_FLAG_OPEN_REPARSE_POINT, NULL);
    bool is_aside = old != INVALID_HANDLE_VALUE && rename_open(old, aside);
    bool done = is_aside && rename_open(file, to);
    DWORD cause = GetLastError();
    if (is_aside && !done)
        rename_open(old, to);
    if (old != INVALID_HANDLE_VALUE)
        CloseHandle(old);
    hs_win32_release_swap_mutex(mutex);
    SetLastError(cause);
    return done;
}

bool hs_os_rename(const char *from, const char *to)
{
    hs_win32_text source, target, aside;
    if (!hs_win32_path(source, from) || !hs_win32_path(target, to))
        return false;
    wcscat(wcscpy(aside, source), ASIDE_SUFFIX);
    HANDLE file = open_to_unname(source);
    if (!hs_win32_check(file != INVALID_HANDLE_VALUE))
        return false;
    bool done, is_swapped = false, may_swap = !is_folder(file);
    unsigned attempts = 0;
    do
        done = rename_open(file, target) ||
               (may_swap && is_in_use() && (is_swapped = swap(file, target, aside)));
    while (!done && is_in_use() && hs_win32_wait_to_retry(&attempts));
    hs_win32_check(done);
    CloseHandle(file);
    /* One that is mapped may have to stay. Under the name that is now free, a sweep will take it.
     */
    if (is_swapped && !(SetFileAttributesW(aside, FILE_ATTRIBUTE_NORMAL) && DeleteFileW(aside)))
        MoveFileW(aside, source);
    return done;
}

static bool remove_open(HANDLE file, const wchar_t *path)
{
    DWORD how = REMOVE | REMOVE_AS_POSIX | REMOVE_IGNORING_READ_ONLY;
    FILE_DISPOSITION_INFO plainly = {TRUE};
    if (SetFileInformationByHandle(file, FileDispositionInfoEx, &how, sizeof how))
        return true;
    if (!is_refused_as_new())
        return false;
    SetFileAttributesW(path, FILE_ATTRIBUTE_NORMAL);
    return SetFileInformationByHandle(file, FileDispositionInfo, &plainly, sizeof plainly);
}

bool hs_os_remove(const char *path)
{
    hs_win32_text wide;
    if (!hs_win32_path(wide, path))
        return false;
    HANDLE file = open_to_unname(wide);
    if (!hs_win32_check(file != INVALID_HANDLE_VALUE))
        return false;
    /* With the older request, a removed file stays in its folder until the last one closes it. */
    bool done;
    unsigned attempts = 0;
    while (!(done = remove_open(file, wide)) && GetLastError() == ERROR_DIR_NOT_EMPTY &&
           hs_win32_wait_to_retry(&attempts))
        continue;
    hs_win32_check(done);
    CloseHandle(file);
    return done;
}

bool hs_os_remove_folder(const char *path)
{
    hs_win32_text wide;
    return hs_win32_path(wide, path) && hs_win32_check(RemoveDirectoryW(wide));
}
