/* What this folder has for linux.c and macos.c, beside its part of os.h. */
#ifndef HS_BASE_OS_POSIX_POSIX_H
#define HS_BASE_OS_POSIX_POSIX_H

#include <stddef.h>

/* The part of hs_os_start that they share. */
void hs_posix_start(void);
/* madvise, for a range that need not start on a page. */
void hs_posix_advise(const void *data, size_t size, int advice);

#endif
