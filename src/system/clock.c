#include "system/clock.h"

#include <time.h>

static int64_t microseconds_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

int64_t sp_steady_us(void)
{
    return microseconds_on(CLOCK_MONOTONIC);
}

struct timespec sp_steady_after(int64_t us)
{
    us += sp_steady_us();
    return (struct timespec){us / 1000000, us % 1000000 * 1000};
}

int64_t sp_thread_cpu_us(void)
{
    return microseconds_on(CLOCK_THREAD_CPUTIME_ID);
}

int64_t sp_now_ms(void)
{
    return microseconds_on(CLOCK_REALTIME) / 1000;
}

static void set_digits(char *at, int count, int value)
{
    for (; count--; value /= 10)
        at[count] = (char)('0' + value % 10);
}

/* Every request is logged with one, and strftime would cost a twentieth of an empty request. */
sp_timestamp sp_timestamp_of(int64_t ms)
{
    sp_timestamp stamp = {"0000-00-00T00:00:00.000Z"};
    time_t seconds = (time_t)(ms / 1000);
    struct tm parts;
    if (ms < 0 || !gmtime_r(&seconds, &parts))
        return stamp;
    set_digits(stamp.text, 4, parts.tm_year + 1900);
    set_digits(stamp.text + 5, 2, parts.tm_mon + 1);
    set_digits(stamp.text + 8, 2, parts.tm_mday);
    set_digits(stamp.text + 11, 2, parts.tm_hour);
    set_digits(stamp.text + 14, 2, parts.tm_min);
    set_digits(stamp.text + 17, 2, parts.tm_sec);
    set_digits(stamp.text + 20, 3, (int)(ms % 1000));
    return stamp;
}
