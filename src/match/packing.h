/* The binary parts of version 2 of the stored events, which event.c describes. */
#ifndef SP_MATCH_PACKING_H
#define SP_MATCH_PACKING_H

#include "match/event.h"

/* Whether `bytes` start with a packed head, and so are not version 1. */
bool sp_is_packed(sp_text bytes);

/* What every event has: its time, actor, whom it waits for, and any clocks. Of a move, the rest too. */
void sp_pack(sp_buf *out, const sp_event *event, const sp_game_origin *origin);
/* Takes that off `rest`, and sets the type only of a move. False if it is damaged, or a move with no
 * `origin`. */
SP_MUST_USE bool sp_unpack(sp_event *out, sp_text *rest, const sp_game_origin *origin);

#endif
