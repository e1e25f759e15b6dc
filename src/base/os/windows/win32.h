/* What the files of this folder share. */
#ifndef HS_BASE_OS_WINDOWS_WIN32_H
#define HS_BASE_OS_WINDOWS_WIN32_H

#include <windows.h>

#include "base/os/os.h"

/* The most that Windows takes in a path or a command line, with its NUL. */
enum { HS_WIN32_MOST_UNITS = 32768 };

typedef wchar_t hs_win32_text[HS_WIN32_MOST_UNITS];

#define HS_WIN32_SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

static inline HANDLE hs_win32_handle(intptr_t number)
{
    return (HANDLE)number; /* NOLINT(performance-no-int-to-ptr) */
}

/* Sets errno from one of Windows's codes, and returns false. */
bool hs_win32_fail(DWORD code);
/* The same for the call that has just failed, unless it `is_done`. */
bool hs_win32_check(BOOL is_done);
/* The same for a call on a path that hs_win32_path has made. */
bool hs_win32_check_at(BOOL is_done, const wchar_t *path);

bool hs_win32_widen(hs_win32_text out, const char *text);
/* The caller frees it. */
char *hs_win32_narrow(const wchar_t *text);
/* The path in the form that has no limit of 260 characters. */
bool hs_win32_path(hs_win32_text out, const char *path);
/* Whether such a path is of a pipe, or a device such as NUL. */
bool hs_win32_is_device(const wchar_t *path);

/* CreateFileW, for folders too. After a failure, GetLastError has the cause. */
HANDLE hs_win32_open(const wchar_t *path, DWORD access, DWORD sharing, DWORD creation, DWORD flags);
/* Virus scanners and indexers hold new files for a moment. Sleeps and returns true, until the
 * attempts have taken about two seconds. *attempts starts at 0. */
bool hs_win32_wait_to_retry(unsigned *attempts);

/* Held while a name is missing in the midst of a replacement. It is NULL if it cannot be had. */
HANDLE hs_win32_take_swap_mutex(void);
void hs_win32_release_swap_mutex(HANDLE mutex);

#endif
