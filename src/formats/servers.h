/* What each server does differently in its SGF. */
#ifndef SP_FORMATS_SERVERS_H
#define SP_FORMATS_SERVERS_H

#include "formats/import.h"

/* Looks at one property for a sign of who wrote the file. `*signs` starts at 0. */
void sp_servers_note(unsigned *signs, int name, sp_text value);
sp_origin sp_servers_origin(unsigned signs);

/* Reads KM, which may be NULL, in the units of the import's origin. The result must have been read. */
SP_MUST_USE bool sp_servers_read_komi(const sp_import *import, const char *written);

/* Once rules, komi, handicap and result are read: puts right what the origin is known to write wrongly. */
SP_MUST_USE bool sp_servers_correct(const sp_import *import, const char *written_result);

#endif
