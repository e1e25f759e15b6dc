#include <errno.h>
#include <stdlib.h>
#include <wchar.h>

#include "base/os/windows/win32.h"

/* Only to ask about it, which needs no permission to read. */
static hs_os_file open_to_ask(const wchar_t *path, bool follows_link)
{
    HANDLE file = hs_win32_open(path, FILE_READ_ATTRIBUTES, HS_WIN32_SHARE_ALL, OPEN_EXISTING,
                                follows_link ? 0 : FILE_FLAG_OPEN_REPARSE_POINT);
    hs_win32_check_at(file != INVALID_HANDLE_VALUE, path);
    return (hs_os_file)file;
}

bool hs_os_find(hs_os_facts *out, const char *path, bool follows_link)
{
    hs_win32_text wide;
    *out = (hs_os_facts){HS_FILE_STREAM};
    if (!hs_win32_path(wide, path))
        return false;
    if (hs_win32_is_device(wide)) /* opening a pipe would use it up */
        return true;
    hs_os_file file = open_to_ask(wide, follows_link);
    if (file == HS_OS_NO_FILE)
        return false;
    bool done = hs_os_describe(out, file);
    CloseHandle(hs_win32_handle(file));
    return done;
}

char *hs_os_real_path(const char *path)
{
    hs_win32_text wide;
    if (!hs_win32_path(wide, path))
        return NULL;
    hs_os_file file = hs_win32_is_device(wide) ? HS_OS_NO_FILE : open_to_ask(wide, true);
    if (file == HS_OS_NO_FILE)
        return NULL;
    char *real = hs_os_path_of(file);
    CloseHandle(hs_win32_handle(file));
    return real;
}

/* So a link that leads nowhere is taken for a missing file. */
char *hs_os_link_target(const char *path)
{
    (void)path;
    errno = ENOSYS;
    return NULL;
}

bool hs_os_may_write(const char *path)
{
    hs_os_facts facts;
    if (!hs_os_find(&facts, path, true))
        return false;
    return facts.kind != HS_FILE_REGULAR || !(facts.permissions & FILE_ATTRIBUTE_READONLY) ||
           hs_win32_fail(ERROR_ACCESS_DENIED);
}

static bool take_name(const wchar_t *wide, void (*take)(void *, const char *), void *context)
{
    if (wcscmp(wide, L".") == 0 || wcscmp(wide, L"..") == 0)
        return true;
    char *name = hs_win32_narrow(wide);
    if (!name)
        return false;
    take(context, name);
    free(name);
    return true;
}

bool hs_os_list(const char *folder, void (*take)(void *context, const char *name), void *context)
{
    hs_win32_text pattern;
    WIN32_FIND_DATAW entry;
    if (!hs_win32_path(pattern, folder))
        return false;
    wcscat(pattern, pattern[wcslen(pattern) - 1] == L'\\' ? L"*" : L"\\*");
    HANDLE listing = FindFirstFileExW(pattern, FindExInfoBasic, &entry, FindExSearchNameMatch, NULL,
                                      FIND_FIRST_EX_LARGE_FETCH);
    /* The root of a drive may be empty, since it has no "." or "..". */
    if (listing == INVALID_HANDLE_VALUE)
        return hs_win32_check_at(GetLastError() == ERROR_FILE_NOT_FOUND, pattern);
    bool done;
    do
        done = take_name(entry.cFileName, take, context);
    while (done && FindNextFileW(listing, &entry));
    done = done && hs_win32_check(GetLastError() == ERROR_NO_MORE_FILES);
    FindClose(listing);
    return done;
}

bool hs_os_make_folder(const char *path)
{
    hs_win32_text wide;
    return hs_win32_path(wide, path) && hs_win32_check_at(CreateDirectoryW(wide, NULL), wide);
}

bool hs_os_sync_folder(const char *path)
{
    hs_os_file folder = hs_os_open(path, HS_OS_WRITE);
    if (folder == HS_OS_NO_FILE)
        return errno != ENOENT;
    DWORD cause = FlushFileBuffers(hs_win32_handle(folder)) ? NO_ERROR : GetLastError();
    hs_os_close(folder);
    return (cause != ERROR_DISK_FULL && cause != ERROR_IO_DEVICE) || hs_win32_fail(cause);
}

/* It has inherited them. */
void hs_os_share(const char *path, const char *folder)
{
    (void)path;
    (void)folder;
}
