/* What opens one game: its seats' tokens, and tickets. A browser's EventSource cannot send a header, so it
 * puts a ticket in its URL. A ticket opens one game's events and nothing else, and only for a minute. */
#ifndef SP_APP_GAMES_TICKETS_H
#define SP_APP_GAMES_TICKETS_H

#include "app/app.h"

/* A caller in a few letters, digits and hyphens, with no secret. */
typedef struct sp_caller_tag {
    char text[56];
} sp_caller_tag;
sp_caller_tag sp_caller_tag_of(const sp_caller *caller);
/* The reverse, for text that came from it. Fails as sp_app_check_caller does. */
SP_MUST_USE bool sp_caller_of_tag(sp_caller *out, sp_app *app, const char *tag, sp_error *err);

/* Gives `seat` a new token, and ends the old one. Fails as sp_games_find does, or with SP_E_FORBIDDEN. */
SP_MUST_USE bool sp_games_replace_token(sp_token *out, const sp_call *call, const char *game, sp_seat seat,
                                        const sp_retry *retry, sp_error *err);

typedef struct sp_ticket {
    char text[128];
    int64_t expires_at;
} sp_ticket;

/* Fails as sp_games_find does. */
SP_MUST_USE bool sp_games_issue_ticket(sp_ticket *out, const sp_call *call, const char *game, int64_t now,
                                       sp_error *err);
/* The caller that the ticket was issued to. Fails with SP_E_UNAUTHORIZED. */
SP_MUST_USE bool sp_games_redeem_ticket(sp_caller *out, sp_app *app, const char *game, const char *text,
                                        int64_t now, sp_error *err);

#endif
