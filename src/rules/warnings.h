/* Making the warnings of an answer. */
#ifndef SP_RULES_WARNINGS_H
#define SP_RULES_WARNINGS_H

#include "shinpan/record.h"

/* Appends a warning. `code` is a static string, and `points` may be NULL. Fails only for lack of memory. */
SP_MUST_USE bool sp_warn(sp_warnings *warnings, sp_arena *arena, sp_error *err, const char *code,
                         const sp_points *points, const char *format, ...) SP_PRINTF(6, 7);

/* Appends copies of `more`. A list that will grow must be copied this way, and not by assignment. */
SP_MUST_USE bool sp_warnings_append(sp_warnings *warnings, sp_arena *arena, const sp_warnings *more,
                                    sp_error *err);

/* Leaves no text of a file in any message, as a report that cannot be erased needs. */
void sp_warnings_unquote(sp_warnings *warnings);

#endif
