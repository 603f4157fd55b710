/* The feed: every event of every game, and every ruling, that a key may read. */
#ifndef SP_APP_GAMES_FEED_H
#define SP_APP_GAMES_FEED_H

#include "app/app.h"
#include "match/event.h"
#include "store/games.h"

typedef struct sp_feed_item {
    const sp_feed_row *row;
    const sp_ruling_row *ruling; /* if it is NULL, the rest is set */
    sp_event event;
    sp_board board; /* empty, of the game's size */
} sp_feed_item;

/* The item lasts only for the call. Returns whether it has room for another. */
typedef bool sp_feed_taker(void *context, const sp_feed_item *item);

/* Passes on at most `limit` items after the cursor `*after`, and moves that to the last. Fails with
 * SP_E_FORBIDDEN unless the caller is a key, and as sp_store_read_feed does. */
SP_MUST_USE bool sp_games_read_feed(int64_t *after, const sp_call *call, size_t limit, sp_feed_taker *take,
                                    void *context, sp_error *err);

#endif
