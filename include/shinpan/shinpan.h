/* shinpan/shinpan.h: the whole library. */
#ifndef SHINPAN_SHINPAN_H
#define SHINPAN_SHINPAN_H

#include "shinpan/base.h"
#include "shinpan/board.h"
#include "shinpan/buffer.h"
#include "shinpan/count.h"
#include "shinpan/diagram.h"
#include "shinpan/error.h"
#include "shinpan/estimate.h"
#include "shinpan/formats.h"
#include "shinpan/game.h"
#include "shinpan/life.h"
#include "shinpan/record.h"
#include "shinpan/referee.h"
#include "shinpan/report.h"
#include "shinpan/rules.h"
#include "shinpan/ruling.h"

#endif
