/* shinpan/formats.h: record files. Reading refuses no move for being illegal. */
#ifndef SHINPAN_FORMATS_H
#define SHINPAN_FORMATS_H

#include "shinpan/buffer.h"
#include "shinpan/record.h"

/* One game of a file, not yet read. */
typedef struct sp_source {
    sp_text bytes;
    int first_line; /* in the whole file, from 1 */
    bool is_utf8;   /* as the whole file's byte order mark showed */
    sp_spare spare1, spare2;
} sp_source;

/* Finds the games of an SGF, GIB, NGF or UGF file, or the one position of a diagram in text, so that each can
 * be read, or fail, by itself. It stops after `most` games, and at least one. Fails with SP_E_BAD_RECORD if
 * there is none. `charset` is as for sp_record_read. */
SP_API SP_MUST_USE bool sp_record_split(sp_source **games, size_t *count, sp_arena *arena, sp_text file,
                                        const char *charset, size_t most, sp_error *err);

/* Reads one game. Its text is as a byte order mark says, else in `charset` if that is not NULL, else as the
 * file declares, else in UTF-8. Fails with SP_E_BAD_RECORD (with the line), SP_E_SEVERAL_GAMES,
 * SP_E_BAD_CHARSET or SP_E_LIMIT. */
SP_API SP_MUST_USE bool sp_record_read(sp_record *out, sp_arena *arena, sp_source source, const char *charset,
                                       sp_error *err);

/* Reads a result as SGF's RE or a person spells it. False if it is none. */
SP_API SP_MUST_USE bool sp_result_parse(sp_result *out, sp_text text);

/* Writes SGF FF[4] in UTF-8 that sp_record_read reads back to the same record. */
SP_API void sp_sgf_write(sp_buf *out, const sp_record *record);

#endif
