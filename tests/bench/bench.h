/* What the benchmarks in C share: a CPU clock, the games of workload.py and the rows of table.py. */
#ifndef SP_TESTS_BENCH_H
#define SP_TESTS_BENCH_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/codes.h"

static inline double cpu_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static inline void bench_line(const char *work, double figure, const char *unit, const char *target)
{
    int decimals = figure < 10 ? 2 : figure < 100 ? 1 : 0;
    int unit_width = strstr(unit, "µ") ? 17 : 16; /* printf pads by bytes */
    printf("| %-62s | %8.*f | %-*s | %-22s |\n", work, decimals, figure, unit_width, unit, target);
    fflush(stdout);
}

static inline void bench_row(const char *work, double figure, const char *unit)
{
    bench_line(work, figure, unit, "");
}

static inline void bench_row_at_most(const char *work, double figure, const char *unit, double most)
{
    char target[40];
    snprintf(target, sizeof target, "at most %g: %s", most, figure <= most ? "met" : "MISSED");
    bench_line(work, figure, unit, target);
}

static inline void bench_row_at_least(const char *work, double figure, const char *unit, double least)
{
    char target[40];
    snprintf(target, sizeof target, "at least %g: %s", least, figure >= least ? "met" : "MISSED");
    bench_line(work, figure, unit, target);
}

/* Ends the benchmark if a call that it times has failed. */
static inline void bench_require(bool succeeded, const sp_error *err)
{
    if (!succeeded) {
        fprintf(stderr, "benchmark failed: %s\n", err->message);
        exit(1);
    }
}

static inline FILE *bench_open(const char *path)
{
    sp_error err;
    FILE *file = fopen(path, "r");
    bench_require(file || sp_fail(&err, SP_E_SYSTEM, "cannot open %s", path), &err);
    return file;
}

/* The games of one kind, `9`, `19`, `25` or `long`: one request body a line. */
static inline FILE *bench_open_games(const char *kind)
{
    const char *folder = getenv("SHINPAN_WORKLOAD");
    char path[4096];
    snprintf(path, sizeof path, "%s/%s.jsonl", folder ? folder : "build/workload/generated", kind);
    return bench_open(path);
}

#endif
