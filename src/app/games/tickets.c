#include "app/games/tickets.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/games/games.h"
#include "app/parts.h"
#include "store/games.h"

enum { TICKET_MS = 60000, TICKET_MAC_BYTES = 16 };

sp_caller_tag sp_caller_tag_of(const sp_caller *caller)
{
    sp_caller_tag tag;
    snprintf(tag.text, sizeof tag.text, "%c%c%" PRIu32 "-%s", 'A' + caller->role, 'A' + caller->seat,
             caller->serial, caller->id.text);
    return tag;
}

bool sp_caller_of_tag(sp_caller *out, sp_app *app, const char *tag, sp_error *err)
{
    char *rest;
    *out = (sp_caller){.role = (sp_role)(tag[0] - 'A'),
                       .seat = (sp_seat)(tag[1] - 'A'),
                       .serial = (uint32_t)strtoul(tag + 2, &rest, 10)};
    snprintf(out->id.text, sizeof out->id.text, "%.*s", (int)sizeof out->id.text - 1, rest + 1);
    return sp_app_check_caller(app, out, err);
}

bool sp_games_replace_token(sp_token *out, const sp_call *call, const char *game, sp_seat seat,
                            const sp_retry *retry, sp_error *err)
{
    sp_game_row row;
    if (!sp_games_find(&row, call, game, err) ||
        !sp_caller_require(call->caller, SP_ROLES_CREATE, "replace a token", err))
        return false;
    /* A count could come round again after a backup is restored. */
    sp_seat_row replaced = {row.id, (int)seat, 1 + (int64_t)randombytes_uniform(UINT32_MAX)};
    sp_earlier earlier;
    if (!sp_store_commit(&earlier, call->app->store, call->arena,
                         &(sp_change){.seat = &replaced, .retry = *retry}, err))
        return false;
    *out = sp_app_seat_token(call->app, &row.id, seat,
                             (uint32_t)(earlier.found ? earlier.version : replaced.serial));
    return true;
}

/* A ticket is `EXPIRY.TAG.MAC`. It is not stored, so any process can check it. */
static sp_ticket ticket_of(sp_app *app, const char *game, const char *tag, int64_t expiry)
{
    char message[256], mac[2 * TICKET_MAC_BYTES + 1];
    snprintf(message, sizeof message, "%" PRId64 " %s %s", expiry, tag, game);
    sp_digest digest = sp_app_mac(app, "events ticket", sp_text_of(message));
    sodium_bin2hex(mac, sizeof mac, digest.bytes, TICKET_MAC_BYTES);
    sp_ticket made = {.expires_at = expiry};
    snprintf(made.text, sizeof made.text, "%" PRId64 ".%s.%s", expiry, tag, mac);
    return made;
}

bool sp_games_issue_ticket(sp_ticket *out, const sp_call *call, const char *game, int64_t now, sp_error *err)
{
    *out = ticket_of(call->app, game, sp_caller_tag_of(call->caller).text, now + TICKET_MS);
    return sp_games_find(&(sp_game_row){0}, call, game, err);
}

bool sp_games_redeem_ticket(sp_caller *out, sp_app *app, const char *game, const char *text, int64_t now,
                            sp_error *err)
{
    sp_ticket given = {0};
    sp_caller_tag tag = {{0}};
    char *rest;
    snprintf(given.text, sizeof given.text, "%s", text);
    int64_t expiry = strtoll(given.text, &rest, 10);
    if (*rest == '.')
        snprintf(tag.text, sizeof tag.text, "%.*s", (int)strcspn(rest + 1, "."), rest + 1);
    sp_ticket genuine = ticket_of(app, game, tag.text, expiry);
    if (sodium_memcmp(given.text, genuine.text, sizeof given.text) != 0)
        return sp_fail(err, SP_E_UNAUTHORIZED, "this is not a ticket for this game");
    if (now > expiry)
        return sp_fail(err, SP_E_UNAUTHORIZED, "the ticket has expired; ask for another");
    return sp_caller_of_tag(out, app, tag.text, err);
}
