/* Fields as `name=value&name=value`: a query string, or what `curl -d` and a page's form send as a body. */
#ifndef SP_WIRE_FORM_H
#define SP_WIRE_FORM_H

#include "wire/read/input.h"

/* Splits and decodes one `name=value` in place. A `+` is a space, except in a result.
 * Fails with SP_E_BAD_REQUEST. */
SP_MUST_USE bool sp_form_read_pair(sp_parameter *out, char *pair, sp_error *err);

/* Whether a body starts with a field's name and `=`, as no record does. */
bool sp_form_starts(sp_text body);

/* If the body is a form, makes its fields parameters and empties it. Fails as above, or with SP_E_LIMIT. */
SP_MUST_USE bool sp_form_unpack(sp_input *input, sp_arena *arena, sp_error *err);

#endif
