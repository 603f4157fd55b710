#include "shinpan/base.h"

const char *sp_version(void)
{
    return SP_VERSION;
}
