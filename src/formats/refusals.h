/* Saying what an input is, when it is no game. Each fails with SP_E_BAD_RECORD. */
#ifndef SP_FORMATS_REFUSALS_H
#define SP_FORMATS_REFUSALS_H

#include "shinpan/error.h"

/* Fails for an archive, a picture or a document, in which a record's text may lie by chance. */
SP_MUST_USE bool sp_check_is_text(sp_text file, sp_error *err);

/* Whether a JSON object starts somewhere in `file`. */
bool sp_holds_json(sp_text file);

/* Always fails: `file` is in none of the formats. */
SP_MUST_USE bool sp_refuse_unknown(sp_text file, sp_error *err);

#endif
