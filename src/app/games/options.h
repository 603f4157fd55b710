/* What a server tells the stored games, and hears from them. */
#ifndef SP_APP_GAMES_OPTIONS_H
#define SP_APP_GAMES_OPTIONS_H

#include "app/app.h"

/* The watcher hears this whenever any owner's feed has grown. */
#define SP_EVERY_OWNER "*"

/* The functions are called on any thread, and must not block. */
typedef struct sp_games_options {
    sp_watcher *watcher; /* as for sp_store_watch; a revoked key is a NULL id too */
    void (*count_ruling)(void *context, bool certain); /* one that the timer issued; may be NULL */
    void *context;
    size_t cache_bytes; /* the most that open games take up between requests */
} sp_games_options;

#endif
