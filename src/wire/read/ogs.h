/* A game as the Online Go Server's API gives it. */
#ifndef SP_WIRE_OGS_H
#define SP_WIRE_OGS_H

#include "shinpan/record.h"
#include "json/read.h"

/* Whether `object` has `width`, `height` and `moves`, itself or in its `gamedata`. */
bool sp_ogs_is_record(sp_json object);

/* `out` keeps nothing of the tree. Fails with SP_E_BAD_RECORD or SP_E_BAD_VALUE (with a pointer), or
 * SP_E_LIMIT. */
SP_MUST_USE bool sp_ogs_read(sp_record *out, sp_arena *arena, sp_json object, sp_error *err);

#endif
