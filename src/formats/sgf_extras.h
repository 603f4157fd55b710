/* What a record can hold and SGF has no property for. It travels in the private property XS, as words such as
 * `ko=situational`, which other programs pass over. */
#ifndef SP_FORMATS_SGF_EXTRAS_H
#define SP_FORMATS_SGF_EXTRAS_H

#include "shinpan/formats.h"

#define SP_SGF_APPLICATION_NAME "Shinpan"

/* Writes nothing if there is nothing to add. */
void sp_sgf_extras_write(sp_buf *out, const sp_record *record);

/* Passes over any word that it does not know, since another program may use XS too. */
void sp_sgf_extras_read(sp_record *record, sp_text value);

#endif
