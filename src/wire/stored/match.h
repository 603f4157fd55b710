/* What a match knows, in JSON: its commands, its state and its events. The writers follow put.h. */
#ifndef SP_WIRE_STORED_MATCH_H
#define SP_WIRE_STORED_MATCH_H

#include "match/decide.h"
#include "wire/read/fields.h"

/* Reads a command of this type for a game on `board`. Of the actor, it sets only the colour that is named. */
SP_MUST_USE bool sp_action_read(sp_action *out, sp_action_type type, const sp_input *input,
                                const sp_board *board, sp_arena *arena, sp_error *err);

/* All of the state that follows from the events, apart from the count, the ruling and the clocks. */
void sp_put_match_members(sp_buf *out, const sp_match *match);

/* The colours of sp_standing's `waiting`. */
void sp_put_waiting(sp_buf *out, const char *key, unsigned waiting);
/* The outcome of an event that has an ending. */
void sp_put_ending(sp_buf *out, const char *key, const sp_event *ending);

/* `version` is the event's number in its game. */
void sp_put_event_members(sp_buf *out, const sp_event *event, int64_t version, const sp_board *board);

#endif
