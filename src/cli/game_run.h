/* Runs one of the game commands over its files. */
#ifndef SP_CLI_GAME_RUN_H
#define SP_CLI_GAME_RUN_H

#include "system/flags.h"
#include "wire/answer.h"

/* A flag with the name of a request's field, with `-` for `_`, is that field. */
SP_MUST_USE bool sp_run_games(int *status, const sp_arguments *arguments, sp_task task, sp_error *err);

#endif
