/* What the benchmarks in C share: a CPU clock and the rows of the table. */
#ifndef SP_TESTS_BENCH_H
#define SP_TESTS_BENCH_H

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "shinpan/error.h"

static inline double cpu_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static inline void bench_row(const char *work, double figure, const char *unit)
{
    printf("| %-58s | %12.*f | %-18s |\n", work, figure < 10 ? 2 : figure < 100 ? 1 : 0, figure, unit);
    fflush(stdout);
}

/* Ends the benchmark if a call that it times has failed. */
static inline void bench_require(bool succeeded, const sp_error *err)
{
    if (!succeeded) {
        fprintf(stderr, "benchmark failed: %s\n", err->message);
        exit(1);
    }
}

#endif
