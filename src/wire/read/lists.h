/* What lists of points and lists of moves share. Each is an array, or one string of words. */
#ifndef SP_WIRE_LISTS_H
#define SP_WIRE_LISTS_H

#include "shinpan/board.h"
#include "json/read.h"

SP_MUST_USE bool sp_json_check_list(sp_json value, const char *example, sp_error *err);

/* Takes the next word off a list that ends in a NUL. The word is empty at the end. */
sp_text sp_take_list_word(const char **list);
/* How much of a word a message shows. */
int sp_quoted_length(sp_text word);

bool sp_is_resignation(sp_text word);
/* Whether `value` is a number, or has one as `[3, 15]` and `{"x": 3, "y": 15}` do. */
bool sp_json_holds_coordinates(sp_json value);

/* Reads `word`, which is part of `value`. The failure says what to write instead. */
SP_MUST_USE bool sp_read_listed_point(sp_point *out, sp_text word, sp_json value, const sp_board *board,
                                      sp_error *err);

#endif
