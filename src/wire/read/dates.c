#include "wire/read/dates.h"

#include <string.h>
#include <time.h>

#include "base/text.h"

enum { SECOND = 1000, DAY = 86400 * SECOND };

/* In a query string an unescaped `+` arrives as a space. Returns the end, or NULL. */
static const char *read_zone(int64_t *ahead, const char *text)
{
    *ahead = 0;
    if (*text == 'Z' || *text == 'z')
        return text + 1;
    if (!*text || !strchr("+- ", *text))
        return NULL;
    struct tm offset = {0};
    const char *end = strptime(text + 1, "%H:%M", &offset);
    *ahead = (int64_t)(*text == '-' ? -1 : 1) * (offset.tm_hour * 60 + offset.tm_min) * 60 * SECOND;
    return end;
}

static bool add_time(sp_period *period, const char *text)
{
    struct tm time = {0};
    const char *rest = strchr("Tt ", *text) ? strptime(text + 1, "%H:%M:%S", &time) : NULL;
    if (!rest)
        return false;
    period->start += (int64_t)((time.tm_hour * 60 + time.tm_min) * 60 + time.tm_sec) * SECOND;
    int length = *rest == '.' ? 1 : SECOND;
    if (*rest == '.')
        for (int place = SECOND / 10; sp_is_digit(*++rest); place /= 10)
            period->start += (*rest - '0') * place;
    int64_t ahead;
    rest = read_zone(&ahead, rest);
    period->start -= ahead;
    period->end = period->start + length;
    return rest && !*rest;
}

static bool parse(sp_period *out, const char *text)
{
    struct tm date = {0};
    const char *rest = strspn(text, "0123456789") == 4 ? strptime(text, "%Y-%m-%d", &date) : NULL;
    if (!rest)
        return false;
    int day = date.tm_mday;
    out->start = (int64_t)timegm(&date) * SECOND;
    out->end = out->start + DAY;
    return date.tm_mday == day && (!*rest || add_time(out, rest)); /* timegm turns 30 February into March */
}

bool sp_json_period(sp_period *out, sp_json value, sp_error *err)
{
    return !sp_json_is_given(value) || parse(out, sp_json_text(value).data) ||
           sp_json_fail(
               err, SP_E_BAD_VALUE, value,
               "must be a day in UTC, as in 2027-01-02, or a time with its zone, as in 2027-01-02T09:00:00Z");
}
