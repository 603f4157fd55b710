/* The binary parts of version 2 of the stored events, which event.c describes. */
#ifndef SP_MATCH_PACKING_H
#define SP_MATCH_PACKING_H

#include "match/event.h"

enum { SP_PACKED_MOVE_SIZE = 3 };

/* Whether `bytes` start with a packed head, and so are not version 1. */
bool sp_is_packed(sp_text bytes);

/* What every event has: its time, actor, whom it waits for, and any clocks. */
void sp_pack_head(sp_buf *out, const sp_event *event);
void sp_pack_move(sp_buf *out, const sp_event *event);

/* Each takes what it reads off `rest`, and is false if that is damaged. */
SP_MUST_USE bool sp_unpack_head(sp_event *out, sp_text *rest);
SP_MUST_USE bool sp_unpack_move(sp_event *out, sp_text *rest);

#endif
