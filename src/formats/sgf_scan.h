/* SGF's syntax as it is found in files. The scanner knows no property but comments and the marks of a root.
 */
#ifndef SP_FORMATS_SGF_SCAN_H
#define SP_FORMATS_SGF_SCAN_H

#include "shinpan/base.h"

/* A property's name as a number: its one or two capitals. */
#define SP_SGF_NAME(first, second) ((first) << 8 | (second))
enum { SP_SGF_NO_NAME = -1, SP_SGF_LONG_NAME = -2 };

/* Walks the values on one game's main line. */
typedef struct sp_sgf_scanner {
    int name;      /* of the current value's property */
    sp_text value; /* still escaped */
    bool is_first_value;
    size_t node; /* rises with each node */

    /* The first place on the main line where each fault was passed over, or NULL. */
    const char *junk, *move_in_text, *unclosed_value;

    const char *at, *end;
    size_t depth;
    const char *branch; /* the `(` of the current node, if that opens a variation */
    bool has_move, is_off_main_line;
} sp_sgf_scanner;

/* The `(` of the first game in the range, or NULL. */
const char *sp_sgf_find_game(const char *from, const char *end);

/* The same for a whole file, whose first game may have lost its `(`, and then starts at its root. */
const char *sp_sgf_find_first_game(const char *from, const char *end);

/* `game` is where one of those found a game. */
sp_sgf_scanner sp_sgf_scan(const char *game, const char *end);

/* Steps to the next value. False after the last; `at` is then just past the game, and `depth` is 0 unless the
 * game lacks closing parentheses. */
bool sp_sgf_next(sp_sgf_scanner *scanner);

/* The `(` of the game after the one that `scanner` has finished, or NULL. `*strays` is the first move between
 * the two, or NULL. */
const char *sp_sgf_following_game(const char **strays, const sp_sgf_scanner *scanner, const char *game);

static inline bool sp_sgf_is_move(int name)
{
    return name == 'B' || name == 'W';
}

#endif
