#include "shinpan/error.h"

#include <stdio.h>

void sp_error_set(sp_error *err, sp_code code, const char *format, ...)
{
    /* Built apart from `err`, so that the new message may quote the old one. */
    sp_error fresh = {.code = code};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    *err = fresh;
}
