#include <errno.h>
#include <io.h>
#include <limits.h>

#include "base/os/windows/win32.h"

enum { MOST_AT_ONCE = 1 << 24, MOST_ATTEMPTS = 12, SWAP_MILLISECONDS = 10000 };

bool hs_win32_wait_to_retry(unsigned *attempts)
{
    if (++*attempts == MOST_ATTEMPTS)
        return false;
    Sleep(1U << *attempts >> 1);
    return true;
}

HANDLE hs_win32_take_swap_mutex(void)
{
    HANDLE mutex = CreateMutexW(NULL, FALSE, L"Local\\hotset-swap");
    if (mutex)
        WaitForSingleObject(mutex, SWAP_MILLISECONDS);
    return mutex;
}

void hs_win32_release_swap_mutex(HANDLE mutex)
{
    DWORD cause = GetLastError();
    if (mutex) {
        ReleaseMutex(mutex);
        CloseHandle(mutex);
    }
    SetLastError(cause);
}

HANDLE hs_win32_open(const wchar_t *path, DWORD access, DWORD sharing, DWORD creation, DWORD flags)
{
    flags |= FILE_FLAG_BACKUP_SEMANTICS;
    for (unsigned attempts = 0;;) {
        HANDLE file = CreateFileW(path, access, sharing, NULL, creation, flags, NULL);
        if (file == INVALID_HANDLE_VALUE && GetLastError() == ERROR_FILE_NOT_FOUND) {
            HANDLE mutex = hs_win32_take_swap_mutex();
            file = CreateFileW(path, access, sharing, NULL, creation, flags, NULL);
            hs_win32_release_swap_mutex(mutex);
        }
        if (file != INVALID_HANDLE_VALUE || GetLastError() != ERROR_SHARING_VIOLATION ||
            !hs_win32_wait_to_retry(&attempts))
            return file;
    }
}

static hs_os_file open_shared(const char *path, DWORD access, DWORD creation, DWORD flags)
{
    hs_win32_text wide;
    if (!hs_win32_path(wide, path))
        return HS_OS_NO_FILE;
    HANDLE file = hs_win32_open(wide, access, HS_WIN32_SHARE_ALL, creation, flags);
    hs_win32_check_at(file != INVALID_HANDLE_VALUE, wide);
    return (hs_os_file)file;
}

hs_os_file hs_os_open(const char *path, hs_os_access access)
{
    static const struct {
        DWORD rights, disposition, flags;
    } ways[] = {[HS_OS_READ] = {GENERIC_READ, OPEN_EXISTING},
                [HS_OS_WRITE] = {GENERIC_WRITE, OPEN_EXISTING},
                [HS_OS_READ_AND_WRITE] = {GENERIC_READ | GENERIC_WRITE, OPEN_EXISTING},
                [HS_OS_CREATE] = {GENERIC_WRITE | FILE_READ_ATTRIBUTES, CREATE_NEW},
                [HS_OS_CREATE_READ_ONLY] = {GENERIC_WRITE, CREATE_NEW, FILE_ATTRIBUTE_READONLY},
                [HS_OS_INSPECT] = {GENERIC_READ, OPEN_EXISTING, FILE_FLAG_OPEN_REPARSE_POINT}};
    return open_shared(path, ways[access].rights, ways[access].disposition, ways[access].flags);
}

/* A new file inherits its folder's permissions, and reading is enough for a lock. */
hs_os_file hs_os_open_lock_file(const char *path, const char *folder)
{
    hs_os_facts facts;
    (void)folder;
    hs_os_file file = open_shared(path, GENERIC_READ, OPEN_ALWAYS, 0);
    if (file == HS_OS_NO_FILE || !hs_os_describe(&facts, file) || facts.kind != HS_FILE_FOLDER)
        return file;
    hs_os_close(file);
    errno = EISDIR;
    return HS_OS_NO_FILE;
}

hs_os_file hs_os_inherited(int descriptor)
{
    hs_os_file file = _get_osfhandle(descriptor);
    /* To Windows, -1 is this process and -2 this thread. */
    return file == -1 || file == -2 ? 0 : file;
}

/* Windows ends the lock of a closed file only in its own time. */
void hs_os_close(hs_os_file file)
{
    hs_os_unlock(file);
    CloseHandle(hs_win32_handle(file));
}

static ptrdiff_t read_from(hs_os_file file, void *out, size_t size, OVERLAPPED *place)
{
    DWORD got = 0;
    if (ReadFile(hs_win32_handle(file), out, (DWORD)min(size, MOST_AT_ONCE), &got, place))
        return got;
    DWORD cause = GetLastError();
    return cause == ERROR_HANDLE_EOF || cause == ERROR_BROKEN_PIPE || hs_win32_fail(cause) ? 0 : -1;
}

ptrdiff_t hs_os_read(hs_os_file file, void *out, size_t size)
{
    return read_from(file, out, size, NULL);
}

static OVERLAPPED at_offset(uint64_t offset)
{
    return (OVERLAPPED){.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
}

ptrdiff_t hs_os_read_at(hs_os_file file, void *out, size_t size, uint64_t offset)
{
    OVERLAPPED place = at_offset(offset);
    return read_from(file, out, size, &place);
}

/* A console would read bytes in its code page. */
static ptrdiff_t write_to_console(HANDLE console, const char *text, size_t size)
{
    wchar_t wide[4096];
    size_t taken = min(size, ARRAYSIZE(wide));
    for (int i = 0; i < 3 && taken < size && (text[taken] & 0xc0) == 0x80; i++)
        taken--;
    int units = MultiByteToWideChar(CP_UTF8, 0, text, (int)taken, wide, ARRAYSIZE(wide));
    return hs_win32_check(WriteConsoleW(console, wide, (DWORD)units, &(DWORD){0}, NULL))
               ? (ptrdiff_t)taken
               : -1;
}

ptrdiff_t hs_os_write(hs_os_file file, const void *data, size_t size)
{
    HANDLE handle = hs_win32_handle(file);
    DWORD written = 0;
    if (GetFileType(handle) == FILE_TYPE_CHAR && GetConsoleMode(handle, &(DWORD){0}))
        return write_to_console(handle, data, size);
    BOOL done = WriteFile(handle, data, (DWORD)min(size, MOST_AT_ONCE), &written, NULL);
    return hs_win32_check(done) ? (ptrdiff_t)written : -1;
}

bool hs_os_seek(hs_os_file file, uint64_t offset)
{
    LARGE_INTEGER place = {.QuadPart = (LONGLONG)offset};
    return hs_win32_check(SetFilePointerEx(hs_win32_handle(file), place, NULL, FILE_BEGIN));
}

bool hs_os_resize(hs_os_file file, uint64_t size)
{
    return hs_os_seek(file, size) && hs_win32_check(SetEndOfFile(hs_win32_handle(file)));
}

bool hs_os_sync(hs_os_file file)
{
    return hs_win32_check(FlushFileBuffers(hs_win32_handle(file)));
}

/* Other reparse points, such as a cloud drive's, are files like any. */
static bool is_link(HANDLE file)
{
    FILE_ATTRIBUTE_TAG_INFO info;
    return GetFileInformationByHandleEx(file, FileAttributeTagInfo, &info, sizeof info) &&
           IsReparseTagNameSurrogate(info.ReparseTag);
}

bool hs_os_describe(hs_os_facts *out, hs_os_file file)
{
    HANDLE handle = hs_win32_handle(file);
    BY_HANDLE_FILE_INFORMATION info;
    DWORD type = GetFileType(handle);
    *out = (hs_os_facts){HS_FILE_STREAM};
    if (type == FILE_TYPE_CHAR || type == FILE_TYPE_PIPE)
        return true;
    if (!hs_win32_check(GetFileInformationByHandle(handle, &info)))
        return false;
    DWORD attributes = info.dwFileAttributes;
    *out = (hs_os_facts){.kind = attributes & FILE_ATTRIBUTE_DIRECTORY ? HS_FILE_FOLDER
                                                                       : HS_FILE_REGULAR,
                         .is_link = attributes & FILE_ATTRIBUTE_REPARSE_POINT && is_link(handle),
                         .size = (uint64_t)info.nFileSizeHigh << 32 | info.nFileSizeLow,
                         .volume = info.dwVolumeSerialNumber,
                         .number = (uint64_t)info.nFileIndexHigh << 32 | info.nFileIndexLow,
                         .permissions = attributes & FILE_ATTRIBUTE_READONLY};
    return true;
}

/* Whoever appends on Windows seeks to the end, and so may write anywhere. */
bool hs_os_only_appends(hs_os_file file)
{
    (void)file;
    return false;
}

bool hs_os_is_terminal(hs_os_file file)
{
    DWORD mode;
    return GetConsoleMode(hs_win32_handle(file), &mode) &&
           SetConsoleMode(hs_win32_handle(file), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

bool hs_os_set_permissions(hs_os_file file, unsigned permissions)
{
    FILE_BASIC_INFO info = {.FileAttributes = FILE_ATTRIBUTE_ARCHIVE | permissions};
    return hs_win32_check(
        SetFileInformationByHandle(hs_win32_handle(file), FileBasicInfo, &info, sizeof info));
}

/* Others cannot read what is locked, so the lock is on a byte far beyond any file's end. */
static OVERLAPPED locked_byte(void)
{
    return at_offset((uint64_t)1 << 62);
}

bool hs_os_lock(hs_os_file file, bool is_sole, bool waits)
{
    OVERLAPPED place = locked_byte();
    DWORD how = (is_sole ? LOCKFILE_EXCLUSIVE_LOCK : 0) | (waits ? 0 : LOCKFILE_FAIL_IMMEDIATELY);
    return hs_win32_check(LockFileEx(hs_win32_handle(file), how, 0, 1, 0, &place));
}

void hs_os_unlock(hs_os_file file)
{
    OVERLAPPED place = locked_byte();
    UnlockFileEx(hs_win32_handle(file), 0, 1, 0, &place);
}

const void *hs_os_map(hs_os_file file, size_t size)
{
    HANDLE mapping = CreateFileMappingW(hs_win32_handle(file), NULL, PAGE_READONLY, 0, 0, NULL);
    const void *data = mapping ? MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, size) : NULL;
    hs_win32_check(data != NULL);
    if (mapping)
        CloseHandle(mapping);
    return data;
}

void hs_os_unmap(const void *data, size_t size)
{
    (void)size;
    UnmapViewOfFile(data);
}

/* That is what VirtualUnlock does to pages that are not locked. */
void hs_os_evict(const void *data, size_t size)
{
    VirtualUnlock((void *)data, size);
}

void hs_os_prefer_huge_pages(void *data, size_t size)
{
    (void)data;
    (void)size;
}

void hs_os_discard(void *data, size_t size)
{
    (void)data;
    (void)size;
}
