/* Turning a record's bytes into UTF-8. */
#ifndef SP_FORMATS_CHARSET_H
#define SP_FORMATS_CHARSET_H

#include "shinpan/error.h"

/* Checks the caller's `charset`, which may be NULL, and makes `*file` something that can be read byte by
 * byte: UTF-16 becomes UTF-8, and a byte order mark goes. Fails with SP_E_BAD_CHARSET. */
SP_MUST_USE bool sp_charset_prepare(sp_text *file, sp_arena *arena, const char *charset, sp_error *err);

/* Whether `file` starts with UTF-16's byte order mark. */
bool sp_charset_has_wide_mark(sp_text file);

/* Whether `file` is UTF-8 once prepared, whatever it declares: it is UTF-16, or has a byte order mark. */
bool sp_charset_is_unicode(sp_text file, const char *charset);

#endif
