/* Taking apart the lines, words and numbers of a record. */
#ifndef SP_FORMATS_SPELLING_H
#define SP_FORMATS_SPELLING_H

#include "shinpan/rules.h"

#define SP_NO_BREAK_SPACE "\xc2\xa0"

/* Each takes the first part off `*rest`, and gives it trimmed. */
sp_text sp_take_line(sp_text *rest);
sp_text sp_take_word(sp_text *rest);
sp_text sp_take_field(sp_text *rest, char separator);

/* Takes `prefix` off `*text` if it starts so, in any ASCII letter case. */
bool sp_take_prefix(sp_text *text, const char *prefix);

/* Where `word` first stands in `text`, in any ASCII letter case; or NULL. */
const char *sp_find_word(sp_text text, const char *word);

/* A whole number of at most nine digits that fills `text`. */
SP_MUST_USE bool sp_parse_count(int *out, sp_text text);

/* Takes a number off the front of `*text`: `-6.5`, `6,5`, `5 1/2`, `3¾`, `6目半`, `二子半`. */
SP_MUST_USE bool sp_take_hundredths(int *out, sp_text *text);

/* The rules that a record's name for them stands for: `AGA (Area)`, `Chinese, Pair Go`, or KataGo's list. */
SP_MUST_USE bool sp_rules_parse(sp_rules *out, sp_text name);

#endif
