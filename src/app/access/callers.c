/* Who is calling: keys (`sp_ID_SECRET`), tokens and their retries. A ruling's token is
 * `ruling_ID_MAC`. A seat's is `seat_GAME_SEAT_MAC`,
 * where the seat is a letter and, once it has been replaced, a serial. */
#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>

#include "app/parts.h"
#include "store/games.h"
#include "system/sha256.h"

enum { KEY_ID_BYTES = 8, KEY_ID_LENGTH = 2 * KEY_ID_BYTES, UUID_LENGTH = 36, LONGEST_RETRY_KEY = 255 };

static const char KEY_PREFIX[] = "sp_", SEAT_PREFIX[] = "seat_", RULING_PREFIX[] = "ruling_";
static const char SEAT_LETTERS[] = {
    [SP_SEAT_NONE] = '-', [SP_SEAT_BLACK] = 'b', [SP_SEAT_WHITE] = 'w', [SP_SEAT_SPECTATOR] = 's'};

const char *sp_role_name(sp_role role)
{
    switch (role) {
    case SP_ROLE_ADMIN:
        return "admin";
    case SP_ROLE_REFEREE:
        return "referee";
    case SP_ROLE_CLIENT:
        return "client";
    case SP_ROLE_AUDITOR:
        return "auditor";
    case SP_ROLE_SEAT:
        return "seat";
    case SP_ROLE_RULING_TOKEN:
        return "ruling";
    case SP_ROLE_SERVICE:
        return "service";
    case SP_ROLE_NONE:
        break;
    }
    return NULL;
}

sp_role sp_role_of_key(sp_text name)
{
    for (unsigned role = SP_ROLE_ADMIN; role & SP_ROLES_KEYS; role <<= 1U)
        if (sp_text_is_any_case(name, sp_role_name((sp_role)role)))
            return (sp_role)role;
    return SP_ROLE_NONE;
}

bool sp_caller_require(const sp_caller *caller, unsigned roles, const char *action, sp_error *err)
{
    if (caller->role & roles)
        return true;
    char names[64] = "", *end = names;
    for (unsigned role = SP_ROLE_ADMIN; role & SP_ROLES_KEYS; role <<= 1U)
        if (role & roles)
            end = stpcpy(stpcpy(end, end == names ? "" : " or "), sp_role_name((sp_role)role));
    return sp_fail(err, SP_E_FORBIDDEN, "to %s, use a key whose role is %s", action, names);
}

bool sp_caller_sees(const sp_caller *caller, const sp_id *owner, const sp_id *game)
{
    if (caller->role & (SP_ROLES_READ_ALL | SP_ROLE_SERVICE))
        return true;
    if (caller->role == SP_ROLE_SEAT)
        return strcmp(caller->id.text, game->text) == 0;
    return caller->role == SP_ROLE_CLIENT && strcmp(caller->owner.text, owner->text) == 0;
}

const char *sp_caller_scope(const sp_caller *caller)
{
    return caller->role & SP_ROLES_READ_ALL ? NULL : caller->owner.text;
}

/* Each part follows its length, so that no two lists hash alike. These hashes are stored and handed out, so
 * they can never change. */
static void add_part(crypto_generichash_state *state, sp_text part)
{
    uint8_t length[8];
    for (size_t i = 0; i < sizeof length; i++)
        length[i] = (uint8_t)((uint64_t)part.length >> (8 * i));
    crypto_generichash_update(state, length, sizeof length);
    if (part.length)
        crypto_generichash_update(state, (const uint8_t *)part.data, part.length);
}

static sp_digest mac_of(const sp_app *app, const char *purpose, const sp_text *parts, size_t count)
{
    sp_digest mac;
    crypto_generichash_state state;
    crypto_generichash_init(&state, app->secret.bytes, sizeof app->secret, sizeof mac);
    add_part(&state, sp_text_of(purpose));
    for (size_t i = 0; i < count; i++)
        add_part(&state, parts[i]);
    crypto_generichash_final(&state, mac.bytes, sizeof mac);
    return mac;
}

sp_digest sp_app_mac(const sp_app *app, const char *purpose, sp_text message)
{
    return mac_of(app, purpose, &message, 1);
}

bool sp_app_retry(sp_retry *out, const sp_app *app, const sp_caller *caller, sp_text key,
                  const sp_text *parts, size_t part_count, sp_error *err)
{
    *out = (sp_retry){0};
    if (!key.data)
        return true;
    key = sp_text_trim(key);
    if (!key.length || key.length > LONGEST_RETRY_KEY)
        return sp_fail(err, SP_E_BAD_VALUE, "an Idempotency-Key must have 1 to %d characters; a UUID will do",
                       LONGEST_RETRY_KEY);
    const sp_id *sender = caller->role & SP_ROLES_KEYS ? &caller->owner : &caller->id;
    const sp_text scope[] = {sp_text_of(sender->text), {&SEAT_LETTERS[caller->seat], 1}, key};
    *out = (sp_retry){true, mac_of(app, "retry key", scope, SP_COUNT(scope)),
                      mac_of(app, "retry request", parts, part_count)};
    return true;
}

static void append_mac(sp_token *token, const sp_app *app, const char *purpose)
{
    size_t length = strlen(token->text);
    sp_digest mac = sp_app_mac(app, purpose, sp_text_of(token->text));
    sodium_bin2hex(token->text + length, sizeof token->text - length, mac.bytes, sizeof mac / 2);
}

sp_token sp_app_ruling_token(const sp_app *app, const sp_id *ruling)
{
    sp_token token = {{0}};
    snprintf(token.text, sizeof token.text, "%s%s_", RULING_PREFIX, ruling->text);
    append_mac(&token, app, "ruling");
    return token;
}

sp_token sp_app_seat_token(const sp_app *app, const sp_id *game, sp_seat seat, uint32_t serial)
{
    sp_token token = {{0}};
    snprintf(token.text, sizeof token.text, "%s%s_%c%.0" PRIu32 "_", SEAT_PREFIX, game->text,
             SEAT_LETTERS[seat], serial);
    append_mac(&token, app, "seat");
    return token;
}

static bool starts_with(sp_text text, const char *prefix, size_t more)
{
    return text.length >= strlen(prefix) + more && memcmp(text.data, prefix, strlen(prefix)) == 0;
}

static bool is_genuine(sp_text secret, sp_token genuine)
{
    return secret.length == strlen(genuine.text) &&
           sodium_memcmp(secret.data, genuine.text, secret.length) == 0;
}

static bool read_ruling_token(sp_caller *out, const sp_app *app, sp_text secret)
{
    if (!starts_with(secret, RULING_PREFIX, UUID_LENGTH))
        return false;
    sp_caller caller = {.role = SP_ROLE_RULING_TOKEN};
    memcpy(caller.id.text, secret.data + strlen(RULING_PREFIX), UUID_LENGTH);
    if (!is_genuine(secret, sp_app_ruling_token(app, &caller.id)))
        return false;
    *out = caller;
    return true;
}

static bool read_seat_token(sp_caller *out, const sp_app *app, sp_text secret)
{
    if (!starts_with(secret, SEAT_PREFIX, UUID_LENGTH + 2))
        return false;
    const char *game = secret.data + strlen(SEAT_PREFIX);
    const char *letter = memchr(SEAT_LETTERS + 1, game[UUID_LENGTH + 1], sizeof SEAT_LETTERS - 1);
    if (!letter)
        return false;
    sp_caller caller = {.role = SP_ROLE_SEAT, .seat = (sp_seat)(letter - SEAT_LETTERS)};
    memcpy(caller.id.text, game, UUID_LENGTH);
    for (const char *digit = game + UUID_LENGTH + 2; digit < secret.data + secret.length && *digit != '_';
         digit++)
        caller.serial = caller.serial * 10 + (uint32_t)(*digit - '0');
    if (!is_genuine(secret, sp_app_seat_token(app, &caller.id, caller.seat, caller.serial)))
        return false;
    *out = caller;
    return true;
}

sp_id sp_key_id_new(void)
{
    uint8_t bytes[KEY_ID_BYTES];
    randombytes_buf(bytes, sizeof bytes);
    sp_id id = {{0}};
    sodium_bin2hex(id.text, sizeof id.text, bytes, sizeof bytes);
    return id;
}

sp_token sp_key_text(const sp_id *id, const sp_digest *secret)
{
    sp_token token;
    snprintf(token.text, sizeof token.text, "%s%s_%s", KEY_PREFIX, id->text, sp_hex_of(secret->bytes).text);
    return token;
}

bool sp_key_row_of(sp_key_row *out, sp_text text)
{
    *out = (sp_key_row){0};
    if (!starts_with(text, KEY_PREFIX, KEY_ID_LENGTH + sizeof(sp_hex)))
        return false;
    memcpy(out->id.text, text.data + strlen(KEY_PREFIX), KEY_ID_LENGTH);
    sp_sha256(out->hash.bytes, text);
    return strspn(out->id.text, "0123456789abcdef") == KEY_ID_LENGTH;
}

static bool refuse(sp_error *err)
{
    return sp_fail(err, SP_E_UNAUTHORIZED, "the key or token is not one of this service's");
}

static bool read_key(sp_key_row *out, sp_app *app, const sp_id *id, sp_error *err)
{
    return sp_store_read_key(out, app->store, id->text, err) || (err->code == SP_E_NOT_FOUND && refuse(err));
}

static bool check_not_revoked(const sp_key_row *key, sp_error *err)
{
    return !key->revoked_at ||
           sp_fail(err, SP_E_UNAUTHORIZED, "this key has been revoked; ask for a new one");
}

bool sp_caller_check_serial(const sp_caller *caller, int64_t in_force, sp_error *err)
{
    return caller->serial == in_force ||
           sp_fail(err, SP_E_UNAUTHORIZED, "this token has been replaced; ask for the new one");
}

static bool check_not_replaced(sp_app *app, const sp_caller *caller, sp_error *err)
{
    sp_seat_row row = {.game = caller->id, .seat = (int)caller->seat};
    return sp_store_read_seat(&row, app->store, err) && sp_caller_check_serial(caller, row.serial, err);
}

bool sp_app_authenticate(sp_caller *out, sp_app *app, sp_text secret, bool goes_to_game, sp_error *err)
{
    if (read_ruling_token(out, app, secret))
        return true;
    if (read_seat_token(out, app, secret))
        return goes_to_game || check_not_replaced(app, out, err);
    sp_key_row offered, stored;
    if (!sp_key_row_of(&offered, secret))
        return refuse(err);
    if (!read_key(&stored, app, &offered.id, err))
        return false;
    if (sodium_memcmp(&offered.hash, &stored.hash, sizeof stored.hash) != 0)
        return refuse(err);
    *out =
        (sp_caller){.role = sp_role_of_key(sp_text_of(stored.role)), .id = stored.id, .owner = stored.owner};
    return check_not_revoked(&stored, err);
}

bool sp_app_check_caller(sp_app *app, sp_caller *caller, sp_error *err)
{
    sp_key_row key;
    if (caller->role == SP_ROLE_SEAT)
        return check_not_replaced(app, caller, err);
    if (!read_key(&key, app, &caller->id, err))
        return false;
    caller->owner = key.owner;
    return check_not_revoked(&key, err);
}
