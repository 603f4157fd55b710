/* What the readers of all file formats share. */
#ifndef SP_FORMATS_READING_H
#define SP_FORMATS_READING_H

#include "shinpan/formats.h"

/* One game being read. Every `where` points into `source`, and gives a message its line. */
typedef struct sp_reading {
    sp_record *record;
    sp_arena *arena;
    sp_error *err;
    sp_source source;
    const char *charset; /* the caller's, or NULL */
    sp_text declared_charset;
    bool has_escapes; /* in text, `\` protects the next character, or hides a line break */
} sp_reading;

/* Each reads a whole game into the reading's record, but for what sp_settle_turns does. */
SP_MUST_USE bool sp_sgf_read(sp_reading *reading);
SP_MUST_USE bool sp_gib_read(sp_reading *reading);
SP_MUST_USE bool sp_ngf_read(sp_reading *reading);
SP_MUST_USE bool sp_ugf_read(sp_reading *reading);

/* Whether this line shows that its file is in that format. */
bool sp_gib_is_signature(sp_text line);
bool sp_ngf_is_signature(sp_text line);
bool sp_ugf_is_signature(sp_text line);

/* Works out which moves are handicap stones, who starts, and where a pass was left out. */
SP_MUST_USE bool sp_settle_turns(sp_reading *reading);

/* Ended by LF, CRLF or CR. */
int sp_count_lines(const char *from, const char *to);
int sp_reading_line(const sp_reading *reading, const char *where);

/* Fails with SP_E_BAD_RECORD and the line. */
void sp_reading_blame(const sp_reading *reading, const char *where, const char *format, ...) SP_PRINTF(3, 4);
#define sp_reading_fail(...) (sp_reading_blame(__VA_ARGS__), false)

/* Fails with SP_E_SEVERAL_GAMES. */
SP_MUST_USE bool sp_reading_refuse_second_game(const sp_reading *reading, const char *where);

/* Adds a warning, unless the record has one with this code. `where` may be NULL. */
SP_MUST_USE bool sp_reading_warn(const sp_reading *reading, const char *code, const char *where,
                                 const char *format, ...) SP_PRINTF(4, 5);

/* The start of a value, fit to stand in a message. */
typedef struct sp_excerpt {
    char text[48];
} sp_excerpt;
sp_excerpt sp_excerpt_of(sp_text text);

/* Decodes `bytes` to one trimmed line of UTF-8, or to NULL if that is empty. */
SP_MUST_USE bool sp_reading_text(const char **out, const sp_reading *reading, sp_text bytes);

/* Each sets its part of the record from a value as people spell it. An empty value states nothing, and one
 * that makes no sense earns a warning; only a bad size fails. `value` is UTF-8, or NULL. */
SP_MUST_USE bool sp_reading_size(const sp_reading *reading, sp_text value);
SP_MUST_USE bool sp_reading_komi(const sp_reading *reading, const char *value);
SP_MUST_USE bool sp_reading_handicap(const sp_reading *reading, const char *value);
SP_MUST_USE bool sp_reading_rules(const sp_reading *reading, const char *value);
SP_MUST_USE bool sp_reading_result(const sp_reading *reading, const char *value);

/* Sets the komi, and warns that the record wrote it another way. */
SP_MUST_USE bool sp_reading_rescale_komi(const sp_reading *reading, int komi, const char *written,
                                         const char *why);

SP_MUST_USE bool sp_reading_add_move(const sp_reading *reading, sp_color color, sp_point point);

#endif
