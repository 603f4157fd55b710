/* The known name that a mistyped one was most likely meant to be. */
#ifndef SP_BASE_NEAREST_H
#define SP_BASE_NEAREST_H

#include "shinpan/base.h"

/* Start with `{.typed = text}` and offer each known name. */
typedef struct sp_nearest {
    sp_text typed;
    const char *name; /* the nearest so far, or NULL while none is near enough to suggest */
    int distance;
} sp_nearest;

/* Letter case and the choice of `-` or `_` cost nothing. Of equally near names the first is kept. */
void sp_nearest_offer(sp_nearest *nearest, const char *name);

#endif
