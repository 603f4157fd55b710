/* An estimate as JSON, following json/put.h. */
#ifndef SP_WIRE_WRITE_ESTIMATE_H
#define SP_WIRE_WRITE_ESTIMATE_H

#include "shinpan/buffer.h"
#include "shinpan/estimate.h"

void sp_put_estimate(sp_buf *out, const char *key, const sp_estimate *estimate);

#endif
