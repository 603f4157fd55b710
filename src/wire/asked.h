/* What is asked about a game, beyond the game itself: as a request gives it, and as a receipt keeps it. One
 * table has both forms of each field, so a ruling cannot forget one, and an appeal asks the same again. */
#ifndef SP_WIRE_ASKED_H
#define SP_WIRE_ASKED_H

#include "shinpan/buffer.h"
#include "shinpan/ruling.h"
#include "wire/read/fields.h"

/* Changes what `fields` name, and drops only what could not stand beside that. The record must be read. */
SP_MUST_USE bool sp_asked_lay_fields(sp_case *question, const sp_fields *fields, sp_arena *arena,
                                     sp_error *err);

/* A receipt's `asked`. `board` is the last position. */
void sp_put_asked(sp_buf *out, const char *key, const sp_case *question, const sp_board *board);
SP_MUST_USE bool sp_json_asked(sp_case *question, sp_json asked, sp_error *err);

/* A result as a receipt keeps it, in parts. */
void sp_put_signed_result_members(sp_buf *out, sp_result result);
SP_MUST_USE bool sp_json_signed_result(sp_result *out, sp_json value, sp_error *err);

#endif
