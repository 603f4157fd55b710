/* What the readers of all file formats share. */
#ifndef SP_FORMATS_IMPORT_H
#define SP_FORMATS_IMPORT_H

#include "shinpan/formats.h"

/* The most prisoners that an input may say were taken before its moves. */
enum { SP_MOST_CAPTURES = 100000 };

/* Who wrote a file, where that changes how it is read. */
typedef enum sp_origin { SP_FROM_ANYWHERE, SP_FROM_SHINPAN, SP_FROM_FOX, SP_FROM_OGS } sp_origin;

/* One game being read. Every `where` points into `source`, and gives a message its line. */
typedef struct sp_import {
    sp_record *record;
    sp_arena *arena;
    sp_error *err;
    sp_source source;
    const char *charset; /* the caller's, or NULL */
    sp_text declared_charset;
    sp_origin origin;
    bool has_escapes; /* in text, `\` protects the next character, or hides a line break */
} sp_import;

/* Each reads a whole game into the import's record, but for the two steps that follow. */
SP_MUST_USE bool sp_sgf_read(sp_import *import);
SP_MUST_USE bool sp_gib_read(sp_import *import);
SP_MUST_USE bool sp_ngf_read(sp_import *import);
SP_MUST_USE bool sp_ugf_read(sp_import *import);
SP_MUST_USE bool sp_forum_read(sp_import *import);
SP_MUST_USE bool sp_rows_read(sp_import *import);

/* Whether this line shows that its file is in that format. */
bool sp_gib_is_signature(sp_text line);
bool sp_ngf_is_signature(sp_text line);
bool sp_ugf_is_signature(sp_text line);

/* Whether a file in none of those formats draws a position in that way. */
bool sp_forum_is_diagram(sp_text file);
bool sp_rows_are_diagram(sp_text file);

/* Works out which moves are handicap stones, who starts, and where a pass was left out. */
SP_MUST_USE bool sp_settle_turns(sp_import *import);

/* Settles, or doubts, what one part of the record contradicts in another. */
SP_MUST_USE bool sp_import_repair(const sp_import *import);

/* Ended by LF, CRLF or CR. */
int sp_count_lines(const char *from, const char *to);
int sp_import_line(const sp_import *import, const char *where);

/* Fails with SP_E_BAD_RECORD and the line. */
void sp_import_blame(const sp_import *import, const char *where, const char *format, ...) SP_PRINTF(3, 4);
#define sp_import_fail(...) (sp_import_blame(__VA_ARGS__), false)

/* Fails with SP_E_SEVERAL_GAMES. */
SP_MUST_USE bool sp_import_refuse_second_game(const sp_import *import, const char *where);

/* What a warning says beside its words. Only `code` is needed. */
typedef struct sp_notice {
    const char *code, *where;
    sp_topic about;
    const char *before; /* if not NULL, the message opens with these words and then quotes `quoted` */
    sp_text quoted;     /* the only way for the file's own text to enter a warning */
} sp_notice;

bool sp_import_has_warned(const sp_import *import, const char *code);

/* Adds a warning, unless the record has one with this code. */
SP_MUST_USE bool sp_import_notice(const sp_import *import, sp_notice notice, const char *format, ...)
    SP_PRINTF(3, 4);
#define sp_import_warn(import, name, place, ...) \
    sp_import_notice((import), (sp_notice){.code = (name), .where = (place)}, __VA_ARGS__)

/* The start of a value, fit to stand in a message. */
typedef struct sp_excerpt {
    char text[48];
} sp_excerpt;
sp_excerpt sp_excerpt_of(sp_text text);

/* Decodes `bytes` to one trimmed line of UTF-8, or to NULL if that is empty. */
SP_MUST_USE bool sp_import_text(const char **out, const sp_import *import, sp_text bytes);

/* Each sets its part of the record from a value as people spell it. An empty value states nothing, and one
 * that makes no sense earns a warning; only a bad size fails. `value` is UTF-8, or NULL. */
SP_MUST_USE bool sp_import_size(const sp_import *import, sp_text value);
SP_MUST_USE bool sp_import_komi(const sp_import *import, const char *value);
SP_MUST_USE bool sp_import_handicap(const sp_import *import, const char *value);
SP_MUST_USE bool sp_import_rules(const sp_import *import, const char *value);
SP_MUST_USE bool sp_import_result(const sp_import *import, const char *value);

/* Sets the komi, and warns that the record wrote it another way. */
SP_MUST_USE bool sp_import_rescale_komi(const sp_import *import, int komi, const char *written,
                                        const char *why);

/* Sets a komi that the record does not give, with a warning. */
SP_MUST_USE bool sp_import_infer_komi(const sp_import *import, int komi, const char *why);
/* Notes that the komi may have been `other`, with a warning. */
SP_MUST_USE bool sp_import_doubt_komi(const sp_import *import, int other, const char *why);

/* Sets the date as SGF writes one, from digits in any spelling that starts with the year. Of any other
 * spelling only the year is kept. */
SP_MUST_USE bool sp_import_date(const sp_import *import, sp_text bytes);

SP_MUST_USE bool sp_import_add_move(const sp_import *import, sp_color color, sp_point point);

#endif
