/* Linked into a copy of the program with --wrap. The file named by FAILING_COUNTDOWN holds a 64-bit number,
 * which a test can set at any time: the allocation that brings it to zero fails. */
#include <fcntl.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *old, size_t size);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *old, size_t size);

static _Atomic int64_t *countdown;

__attribute__((constructor)) static void map_countdown(void)
{
    const char *path = getenv("FAILING_COUNTDOWN");
    int fd = path ? open(path, O_RDWR) : -1;
    countdown = mmap(NULL, sizeof *countdown, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    if (countdown == MAP_FAILED)
        abort();
    close(fd);
}

static bool is_due_to_fail(void)
{
    return --*countdown == 0;
}

void *__wrap_malloc(size_t size)
{
    return is_due_to_fail() ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    return is_due_to_fail() ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *old, size_t size)
{
    return is_due_to_fail() ? NULL : __real_realloc(old, size);
}
