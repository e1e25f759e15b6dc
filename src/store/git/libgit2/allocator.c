#include <git2/sys/alloc.h>
#include <stdlib.h>

#include "store/git/libgit2/allocator.h"
#include "store/git/libgit2/handles.h"

static void *resize(void *memory, size_t size, const char *file, int line)
{
    (void)file;
    (void)line;
    memory = realloc(memory, HS_MAX(size, 1));
    if (!memory)
        hs_out_of_memory();
    return memory;
}

static void *allocate(size_t size, const char *file, int line)
{
    return resize(NULL, size, file, line);
}

/* From 1.7 on, libgit2 builds the rest from those two. */
#if LIBGIT2_VER_MAJOR == 1 && LIBGIT2_VER_MINOR < 7
static void *resize_array(void *memory, size_t count, size_t size, const char *file, int line)
{
    return resize(memory, size && count > SIZE_MAX / size ? SIZE_MAX : count * size, file, line);
}

static void *allocate_array(size_t count, size_t size, const char *file, int line)
{
    return resize_array(NULL, count, size, file, line);
}

static void *allocate_zeroed(size_t count, size_t size, const char *file, int line)
{
    (void)file;
    (void)line;
    void *memory = calloc(HS_MAX(count, 1), HS_MAX(size, 1));
    if (!memory)
        hs_out_of_memory();
    return memory;
}

static char *copy_bytes(const char *bytes, size_t size, const char *file, int line)
{
    char *copy = allocate(size + 1, file, line);
    copy[size] = '\0';
    return memcpy(copy, bytes, size);
}

static char *copy_at_most(const char *string, size_t most, const char *file, int line)
{
    const char *end = memchr(string, '\0', most);
    return copy_bytes(string, end ? (size_t)(end - string) : most, file, line);
}

static char *copy_string(const char *string, const char *file, int line)
{
    return copy_bytes(string, strlen(string), file, line);
}
#endif

int hs_libgit2_set_allocator(void)
{
    git_allocator allocator = {.gmalloc = allocate, .grealloc = resize, .gfree = free};
#if LIBGIT2_VER_MAJOR == 1 && LIBGIT2_VER_MINOR < 7
    allocator.greallocarray = resize_array;
    allocator.gmallocarray = allocate_array;
    allocator.gcalloc = allocate_zeroed;
    allocator.gsubstrdup = copy_bytes;
    allocator.gstrndup = copy_at_most;
    allocator.gstrdup = copy_string;
#endif
    return git_libgit2_opts(GIT_OPT_SET_ALLOCATOR, &allocator);
}
