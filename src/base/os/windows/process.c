#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "base/os/windows/win32.h"

#include <corecrt_startup.h>

/* The C runtime has both in the system's code page, which may lack their characters. */
static char **arguments, **environment;

static char **narrow_all(wchar_t *const *wide)
{
    size_t count = 0;
    while (wide[count])
        count++;
    char **all = calloc(count + 1, sizeof *all);
    for (size_t i = 0; all && i < count; i++)
        if (!(all[i] = hs_win32_narrow(wide[i])))
            return NULL; /* NOLINT(clang-analyzer-unix.Malloc): the process ends */
    return all;
}

bool hs_os_start(void)
{
    /* A build has nobody to answer a dialog. */
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOOPENFILEERRORBOX);
    return _configure_wide_argv(_crt_argv_unexpanded_arguments) == 0 &&
           _initialize_wide_environment() == 0 && (arguments = narrow_all(__wargv)) &&
           (environment = narrow_all(_get_initial_wide_environment()));
}

char *const *hs_os_arguments(char *const *words)
{
    (void)words;
    return arguments;
}

char *const *hs_os_environment(void)
{
    return environment;
}

const char *hs_os_variable(const char *name)
{
    size_t size = strlen(name);
    for (char **variable = environment; *variable; variable++)
        if (_strnicmp(*variable, name, size) == 0 && (*variable)[size] == '=')
            return *variable + size + 1;
    return NULL;
}

uint64_t hs_os_process_id(void)
{
    return GetCurrentProcessId();
}

uint64_t hs_os_milliseconds(void)
{
    return GetTickCount64();
}

void hs_os_sleep(unsigned milliseconds)
{
    Sleep(milliseconds);
}

size_t hs_os_count_cores(void)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

static DWORD WINAPI run_thread(void *work)
{
    (*(hs_os_work *)work)();
    return 0;
}

bool hs_os_thread_start(hs_os_work *work)
{
    HANDLE thread = CreateThread(NULL, HS_OS_STACK_BYTES, run_thread, work,
                                 STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    if (thread)
        CloseHandle(thread);
    return thread != NULL;
}

static SRWLOCK threads_lock = SRWLOCK_INIT;
static CONDITION_VARIABLE sleepers = CONDITION_VARIABLE_INIT;

void hs_os_threads_lock(void)
{
    AcquireSRWLockExclusive(&threads_lock);
}

void hs_os_threads_unlock(void)
{
    ReleaseSRWLockExclusive(&threads_lock);
}

void hs_os_threads_sleep(void)
{
    SleepConditionVariableSRW(&sleepers, &threads_lock, INFINITE, 0);
}

void hs_os_threads_wake(void)
{
    WakeAllConditionVariable(&sleepers);
}
