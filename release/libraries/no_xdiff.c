/* Stands in for libgit2's xdiff, which is under the LGPL. hotset never has libgit2 compare or merge
 * the lines of files, so these two are linked in but not called. */
#include <stdlib.h>

void xdl_diff(void);
void xdl_merge(void);

void xdl_diff(void)
{
    abort();
}

void xdl_merge(void)
{
    abort();
}
