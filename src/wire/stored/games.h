/* Stored games in requests and answers. The writers follow json/put.h. */
#ifndef SP_WIRE_STORED_GAMES_H
#define SP_WIRE_STORED_GAMES_H

#include "app/games/command.h"
#include "app/games/feed.h"
#include "wire/read/fields.h"

SP_MUST_USE bool sp_new_game_read(sp_new_game *out, sp_arena *arena, const sp_input *input, sp_error *err);
SP_MUST_USE bool sp_game_filter_read(sp_filter *out, sp_arena *arena, const sp_input *input, sp_error *err);

/* From SP_SEAT_BLACK on, with NULL after the last. */
extern const char *const sp_seat_names[];

/* The state of a game that has its count. */
void sp_put_game(sp_buf *out, const char *key, const sp_stored_game *game);
/* For the ETag of that JSON. The mere running of a clock leaves it the same. */
uint64_t sp_game_fingerprint(sp_text state, const sp_stored_game *game);
/* The state with the seats' tokens and the warnings. */
void sp_put_new_game(sp_buf *out, const sp_stored_game *game, const sp_app *app, const sp_warnings *warnings);
void sp_put_game_list(sp_buf *out, const sp_game_list *list);

/* The events that follow number `after`: as a page, or as Server-Sent Events. There only the latest has the
 * state, since a watcher that is catching up has no use for the ones between. */
void sp_put_event_page(sp_buf *out, const sp_stored_game *game, int64_t after, const sp_game_events *events);
void sp_put_event_stream(sp_buf *out, const sp_stored_game *game, int64_t after,
                         const sp_game_events *events);

void sp_put_feed_item(sp_buf *out, const sp_feed_item *item);

#endif
