/* Time controls and clocks in JSON, where times are seconds. The writers follow put.h. */
#ifndef SP_WIRE_STORED_CLOCKS_H
#define SP_WIRE_STORED_CLOCKS_H

#include "match/event.h"
#include "wire/read/fields.h"

/* From `time_control`, `start_time`, `marking_time` and `estimates`. */
SP_MUST_USE bool sp_conditions_read(sp_conditions *out, const sp_fields *fields, sp_arena *arena,
                                    sp_error *err);
void sp_put_conditions_members(sp_buf *out, const sp_conditions *conditions);

/* `now` is the time of day at which the clocks were read. */
void sp_put_clocks(sp_buf *out, const char *key, const sp_clocks *clocks, int64_t now);

#endif
