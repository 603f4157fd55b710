/* `shinpan validate`, `score` and `adjudicate`. */
#ifndef SP_CLI_GAME_COMMANDS_H
#define SP_CLI_GAME_COMMANDS_H

#include "system/flags.h"

extern const sp_command sp_validate_command, sp_score_command, sp_adjudicate_command, sp_estimate_command;

#endif
