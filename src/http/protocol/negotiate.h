/* Choosing the format of a reply. */
#ifndef SP_HTTP_NEGOTIATE_H
#define SP_HTTP_NEGOTIATE_H

#include "http/protocol/route.h"

/* Picks JSON or one of `offers`: the one that `?format=` names (or SP_E_NOT_ACCEPTABLE), else the one that
 * `accept` likes best, else JSON. Either string may be NULL. */
SP_MUST_USE bool sp_negotiate(sp_format *out, unsigned offers, const char *named, const char *accept,
                              sp_error *err);

/* Whether `accept` likes the media type `type` strictly better than `other`. */
bool sp_prefers(const char *accept, const char *type, const char *other);

/* As `?format=` spells it. */
const char *sp_format_name(sp_format format);
const char *sp_format_content_type(sp_format format);

/* Takes the next item, trimmed, off a header's list. False at the end. */
bool sp_take_listed(sp_text *out, const char **list);

#endif
