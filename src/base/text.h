/* What only the sources need of text slices; the rest is in shinpan/base.h. */
#ifndef SP_BASE_TEXT_H
#define SP_BASE_TEXT_H

#include <string.h>

#include "shinpan/base.h"

static inline bool sp_text_equal(sp_text a, sp_text b)
{
    return a.length == b.length && (!a.length || memcmp(a.data, b.data, a.length) == 0);
}

#endif
