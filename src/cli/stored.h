/* The commands that work on stored data. */
#ifndef SP_CLI_STORED_H
#define SP_CLI_STORED_H

#include "app/app.h"
#include "system/flags.h"

extern const sp_command sp_verify_command, sp_export_command, sp_backup_command, sp_migrate_command;
extern const sp_command sp_keys_create_command, sp_keys_list_command, sp_keys_revoke_command,
    sp_keys_rotate_command;

/* clang-format off */
#define SP_DATA_FLAG {"data", "DIR", "the data folder", "data", true}
#define SP_DATABASE_FLAG {"database", "URL", "the PostgreSQL database, if the store is in one", NULL, true}
/* clang-format on */

typedef bool sp_stored_work(sp_app *app, const sp_arguments *arguments, sp_error *err);

/* Opens the store that `--data` and `--database` name, does `work` and closes it. */
SP_MUST_USE bool sp_with_store(sp_app_use use, sp_stored_work *work, const sp_arguments *arguments,
                               sp_error *err);

#endif
