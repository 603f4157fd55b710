/* Time. */
#ifndef SP_SYSTEM_CLOCK_H
#define SP_SYSTEM_CLOCK_H

#include <stdint.h>
#include <time.h>

/* Microseconds on a clock that never jumps. */
int64_t sp_steady_us(void);
/* A deadline on that clock, which is CLOCK_MONOTONIC. */
struct timespec sp_steady_after(int64_t us);
/* The CPU time that the calling thread has used, in microseconds. */
int64_t sp_thread_cpu_us(void);
/* Milliseconds since 1970. */
int64_t sp_now_ms(void);

typedef struct sp_timestamp {
    char text[32];
} sp_timestamp;

/* RFC 3339 in UTC, as in `2027-01-02T10:22:12.345Z`. */
sp_timestamp sp_timestamp_of(int64_t ms);

#endif
