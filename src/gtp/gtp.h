/* `shinpan gtp`. */
#ifndef SP_GTP_GTP_H
#define SP_GTP_GTP_H

#include "system/flags.h"

extern const sp_command sp_gtp_command;

#endif
