/* A script for a stored game: steps between semicolons. A step is a check, or a command:
 *
 *     WHO VERB ARGUMENTS [> REFUSAL]
 *
 * WHO is a seat (B, W), the creating key (host), a referee or the service. A command must yield events,
 * unless it ends in
 * `> nothing` or names its refusal. `again` resends the command before it, and must change nothing. `wait MS`
 * moves the fake clock on; `late MS` has the next command decided so long after it arrived, and `saw N` gives
 * it that version. */
#ifndef SP_TESTS_SCRIPTS_H
#define SP_TESTS_SCRIPTS_H

#include "support/support.h"
#include "support/table.h"

#define EMPTY ". . . . . / . . . . . / . . . . . / . . . . . / . . . . ."
/* Both sides live unconditionally, and White's stone at A3 is dead. Black is ahead by 5 points of area. */
#define SETTLED       \
    ". X X X O O O /" \
    "X X . X O . O /" \
    "O . X X O O O /" \
    "X X X X O . O /" \
    ". X X X O O O"
/* Black's corner lives or dies by B1, and the game with it. */
#define KILLABLE          \
    ". . . . O X . X . /" \
    ". O . . O X X X X /" \
    ". . . . O X . X . /" \
    ". O . . O X X X X /" \
    ". . . . O X . . . /" \
    "O O O O O X . X . /" \
    "X X X X O X . . . /" \
    "X X X X O X . X . /" \
    ". . . X O X . . ."
#define STOP "B pass; W pass; "

void play_script(table *game, const char *steps);

#endif
