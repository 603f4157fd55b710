/* The fields that say what the game is: its board, terms, moves and players. */
#ifndef SP_WIRE_READ_GAME_H
#define SP_WIRE_READ_GAME_H

#include "shinpan/record.h"
#include "wire/read/fields.h"

/* Changes only what `fields` name. */
SP_MUST_USE bool sp_record_lay_fields(sp_record *record, const sp_fields *fields, sp_arena *arena,
                                      sp_error *err);

#endif
