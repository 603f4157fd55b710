/* The GTP commands that set up a game. */
#ifndef SP_GTP_SETUP_H
#define SP_GTP_SETUP_H

#include "gtp/call.h"

bool sp_gtp_boardsize(const sp_gtp_call *call);
bool sp_gtp_clear_board(const sp_gtp_call *call);
bool sp_gtp_komi(const sp_gtp_call *call);
bool sp_gtp_rules(const sp_gtp_call *call);
bool sp_gtp_scoring_system(const sp_gtp_call *call);
bool sp_gtp_fixed_handicap(const sp_gtp_call *call);
bool sp_gtp_set_free_handicap(const sp_gtp_call *call);
bool sp_gtp_loadsgf(const sp_gtp_call *call);

#endif
