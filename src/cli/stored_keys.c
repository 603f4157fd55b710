/* keys create, list, revoke and rotate. */
#include <inttypes.h>

#include "base/utf8.h"
#include "cli/stored.h"
#include "wire/stored/keys.h"

static bool create(sp_app *app, const sp_arguments *arguments, sp_error *err)
{
    sp_new_key key;
    sp_key_request asked = {.role = sp_flag_value(arguments, "role"),
                            .name = sp_flag_value(arguments, "name"),
                            .replaces = sp_flag_value(arguments, "replaces")};
    if (sp_app_new_admin_key_file(app))
        fprintf(stderr, "shinpan: made a new store; its admin key is in %s\n",
                sp_app_new_admin_key_file(app));
    if (!sp_keys_create(&key, app, &sp_operator, &asked, err))
        return false;
    puts(key.secret.text);
    return true;
}

static bool run_create(int *status, const sp_arguments *arguments, sp_error *err)
{
    (void)status;
    if (!sp_role_of_key(sp_text_of(sp_flag_value(arguments, "role"))))
        return sp_fail(err, SP_E_BAD_VALUE, "--role must be admin, referee, client or auditor");
    return sp_with_store(SP_APP_SET_UP, create, arguments, err);
}

const sp_command sp_keys_create_command = {
    .name = "keys create",
    .summary = "Create an access key and print it",
    .details =
        "Only a hash is stored, so keep what this prints. It works at once, on a running server too.\n",
    .examples = "shinpan keys create --data data --role client --name 'pairing program'\n",
    .flags =
        (const sp_flag[]){SP_DATA_FLAG,
                          SP_DATABASE_FLAG,
                          {"role", "ROLE", "admin, referee, client or auditor", NULL, false},
                          {"name", "TEXT", "a note of whose key it is", NULL, false},
                          {"replaces", "ID", "a key whose games and rulings it is to own too", NULL, false},
                          {0}},
    .run = run_create,
};

static void add_table(sp_buf *out, const sp_key_row *keys, size_t count)
{
    static const char ROW[] = "%-16s  %-7s  %-10.10s  %-10.10s  ";
    sp_buf_format(out, ROW, "ID", "ROLE", "CREATED", "REVOKED");
    sp_buf_add_string(out, "NAME");
    for (const sp_key_row *key = keys; key < keys + count; key++) {
        sp_timestamp revoked = key->revoked_at ? sp_timestamp_of(key->revoked_at) : (sp_timestamp){"-"};
        sp_buf_add_char(out, '\n');
        sp_buf_format(out, ROW, key->id.text, key->role, sp_timestamp_of(key->created_at).text, revoked.text);
        sp_utf8_add_line(out, sp_text_of(key->name[0] ? key->name : "-"), NULL);
    }
}

static bool list(sp_app *app, const sp_arguments *arguments, sp_error *err)
{
    sp_arena *arena = sp_arena_new(SP_ARENA_LIMIT);
    sp_key_row *keys = NULL;
    size_t count = 0;
    sp_buf text = {0};
    bool listed = arena ? sp_keys_list(&keys, &count, app, arena, &sp_operator, err) : sp_fail_memory(err);
    if (listed)
        (sp_flag_is_set(arguments, "json") ? sp_put_keys : add_table)(&text, keys, count);
    listed = listed && (!text.failed || sp_fail_memory(err));
    if (listed)
        puts(text.data);
    sp_buf_free(&text);
    sp_arena_free(arena);
    return listed;
}

static bool run_list(int *status, const sp_arguments *arguments, sp_error *err)
{
    (void)status;
    return sp_with_store(SP_APP_READ, list, arguments, err);
}

const sp_command sp_keys_list_command = {
    .name = "keys list",
    .summary = "List the access keys, without their secrets",
    .examples = "shinpan keys list --data data\n",
    .flags =
        (const sp_flag[]){
            SP_DATA_FLAG, SP_DATABASE_FLAG, {"json", NULL, "print what HTTP sends", NULL, false}, {0}},
    .run = run_list,
};

static bool revoke_key(sp_app *app, const sp_arguments *arguments, sp_error *err)
{
    sp_key_row key;
    if (!sp_keys_revoke(&key, app, &sp_operator, arguments->operands[0], err))
        return false;
    printf("Revoked the %s key %s.\n", key.role, key.id.text);
    return true;
}

static bool run_revoke(int *status, const sp_arguments *arguments, sp_error *err)
{
    (void)status;
    if (arguments->operand_count != 1)
        return sp_fail(err, SP_E_BAD_VALUE, "name one key by its id, which `shinpan keys list` shows");
    return sp_with_store(SP_APP_EDIT, revoke_key, arguments, err);
}

const sp_command sp_keys_revoke_command = {
    .name = "keys revoke",
    .operands = "ID",
    .summary = "Revoke an access key, at once and on every replica",
    .examples = "shinpan keys revoke --data data 9e24c6d0b1a37f58\n",
    .flags = (const sp_flag[]){SP_DATA_FLAG, SP_DATABASE_FLAG, {0}},
    .run = run_revoke,
};

static bool rotate(sp_app *app, const sp_arguments *arguments, sp_error *err)
{
    sp_rotation rotation;
    if (!sp_keys_rotate(&rotation, app, err))
        return false;
    printf("The key %s signs from ruling %" PRId64 ".\n", rotation.kid, rotation.first_sequence);
    if (!sp_app_is_local(app))
        printf("Copy %s/signing.key to any replica that has its own folder.\n",
               sp_flag_value(arguments, "data"));
    return true;
}

static bool run_rotate(int *status, const sp_arguments *arguments, sp_error *err)
{
    (void)status;
    return sp_with_store(SP_APP_EDIT, rotate, arguments, err);
}

const sp_command sp_keys_rotate_command = {
    .name = "keys rotate",
    .summary = "Replace the key that signs receipts",
    .details = "Old receipts still verify, and a running server takes up the new key by itself.\n",
    .examples = "shinpan keys rotate --data data\n",
    .flags = (const sp_flag[]){SP_DATA_FLAG, SP_DATABASE_FLAG, {0}},
    .run = run_rotate,
};
