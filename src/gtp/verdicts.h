/* The GTP commands that count a game. */
#ifndef SP_GTP_VERDICTS_H
#define SP_GTP_VERDICTS_H

#include "gtp/call.h"

bool sp_gtp_estimate_score(const sp_gtp_call *call);
bool sp_gtp_final_score(const sp_gtp_call *call);
bool sp_gtp_final_status(const sp_gtp_call *call);
bool sp_gtp_final_status_list(const sp_gtp_call *call);

#endif
