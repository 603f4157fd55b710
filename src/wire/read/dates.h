/* Dates and times in a request. */
#ifndef SP_WIRE_DATES_H
#define SP_WIRE_DATES_H

#include "json/read.h"

/* Milliseconds since 1970, from `start` up to but not including `end`. */
typedef struct sp_period {
    int64_t start, end;
} sp_period;

/* A day in UTC (`2027-01-02`), or the second or millisecond that an RFC 3339 time names. Treats an absent
 * value as the readers of json.h do. */
SP_MUST_USE bool sp_json_period(sp_period *out, sp_json value, sp_error *err);

#endif
