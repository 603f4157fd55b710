/* Positions drawn as text. */
#include "shinpan/diagram.h"
#include "shinpan/formats.h"
#include "support/readings.h"

#define SMALL "3x3 black B3 B2 white C2 C1"

/* clang-format off */
static const reading_case ROWS[] = {
    {"plain rows", ". X .\n. X O\n. . O\n", SMALL},
    {"no spaces, small letters and CRLF", ".x.\r\n.xo\r\n..o", SMALL},
    {"initials", ".B.\n.bW\n..w", SMALL},
    {"a title and a code fence", "Who won?\n```\n. X .\n. X O\n. . O\n```\nThanks...", SMALL},
    {"a quotation in a letter", "> . X .\n> . X O\n> . . O", SMALL},
    {"a blank line after every row", ". X .\n\n. X O\n\n. . O\n\n", SMALL},
    {"a frame", "+-------+\n| . X . |\n| . X O |\n| + . O |\n+-------+", SMALL},
    {"dashes for empty points", "---\n-XO\n---", "3x3 black B2 white C2"},
    {"a spreadsheet's commas", ".,X,.\n.,X,O\n.,.,O", SMALL},
    {"a list of strings", "[\".X.\",\n \".XO\",\n \"..O\",\n]", SMALL},
    {"but not a JSON game in a code fence", "```\n{\"komi\": 0, \"board\": [\n\".X\",\n\"O.\"]}\n```", "!this is JSON, but"},
    {"commas for star points", ". X .\n. X O\n. , O", SMALL},
    {"discs and box drawing", "┌●┐\n├●○\n└┴○", SMALL},
    {"GNU Go", "= \n   A B C\n 3 . X . 3\n 2 .(X)O 2     WHITE (O) has captured 1 stones\n"
               " 1 + . O 1     BLACK (X) has captured 12 stones\n   A B C\n", SMALL " captures 12 1"},
    {"our own count", " 2 X O 2\n 1 . . 1\n  territory      0      0\n  prisoners     10      4\n", "2x2 black A2 white B2 captures 10 4"},
    {"numbers on one side", "  A B C\n3 . X .\n2 . X O\n1 . . O", SMALL},
    {"terms in words", "Japanese rules, komi: 5.5\n.X.\n.XO\n..O", "3x3 japanese komi 5.5 black B3 B2 white C2 C1"},
    {"a komi before its word", "Japanese rules, 0.5 komi\n.X.\n.XO\n..O", "3x3 japanese komi 0.5 black B3 B2 white C2 C1"},
    {"both numbers before their words", "0.5 komi 2 handicap\n.X.\n.XO\n..O", "3x3 komi 0.5 handicap 2 black B3 B2 white C2 C1"},
    {"both after them", "Game 7 komi 0.5 handicap 2\n.X.\n.XO\n..O", "3x3 komi 0.5 handicap 2 black B3 B2 white C2 C1"},
    {"a number serves one word", "komi 2 handicap none\n.X.\n.XO\n..O", "3x3 komi 2 black B3 B2 white C2 C1"},
    {"ko rules are not Korean rules", "Which ko rules apply?\n.X.\n.XO\n..O", SMALL},
    {"a board that may have lost a row", ". X .\n. X O", "3x2 black B2 B1 white C1 | | | board_not_square"},
    {"a ragged row", ". X .\n. X\n. . O", "!line 2: this row of the diagram has 2 points, but the first has 3"},
    {"a zero for an O, even in the last row", ". X .\n. X O\n0 0 0", "!line 3: the diagram has no point or stone at \"0 0 0\""},
    {"a slip in the first row", ". K .\n. X O\n. . O", "!line 1: the diagram has no point or stone at \"K .\""},
    {"a spreadsheet's empty cells", ",X,\n,X,O\n,,O", "!line 1: the diagram has no point or stone"},
    {"two diagrams", "X.\n.O\n\nO.\n.X", "!line 4: this row stands apart"},
    {"the top of a printed board", " 9 . X . 9\n 8 . X O 8", "!line 1: the diagram has 2 rows"},
    {"too wide a board", "..........................\n..........................", "!line 1: the diagram has more than 25"},
};

static const reading_case FORUM[] = {
    {"a whole board", "$$ -------\n$$ | . X . |\n$$ | . X O |\n$$ | . , O |\n$$ -------\n", SMALL},
    {"in a post, with marks and labels",
     "See:\n[go]$$Bc Komi 0.5\n$$ +-------+\n$$ | a B C |\n$$ | x # @ |\n$$ | . . Q |\n$$ +-------+[/go]\nWho won?",
     "3x3 komi 0.5 black B3 B2 white C2 C1"},
    {"after curl -d has joined its lines", "$$ -------$$ | . X . |$$ | . X O |$$ | . . O |$$ -------", SMALL},
    {"small letters, where there are no capitals", "$$ ---\n$$ |.x.|\n$$ |.xo|\n$$ |..o|\n$$ ---", SMALL},
    {"numbered moves", "$$W\n$$ -----\n$$ | 2 . |\n$$ | X 1 |\n$$ -----", "2x2 black A1 first W | W B1 B A2"},
    {"a move that is not shown", "$$\n$$ -----\n$$ | 3 . |\n$$ | X 1 |\n$$ -----", "!line 1: the diagram must show move 2"},
    {"a last move that only the title gives", "$$B 2 at 1\n$$ -----\n$$ | . . |\n$$ | X 1 |\n$$ -----", "!line 1: the diagram must show move 2"},
    {"a corner", "$$ ------\n$$ | . X .\n$$ | . X O", "!line 2: the diagram shows only part of a board"},
    {"a side", "$$ -------\n$$ | . X . |\n$$ | . X O |", "!line 1: the diagram shows only part of a board"},
    {"two diagrams", "$$ ---\n$$ |X.|\n$$ ---\n\n$$ ---\n$$ |O.|\n$$ ---", "!line 5: a second diagram"},
};
/* clang-format on */

static void our_own_board_comes_back_whatever_its_marks(void **state)
{
    (void)state;
    sp_diagram diagram = {.illegal = {.point = sp_point_at(1, 2)}};
    diagram.board = board_of(". x X O . / X X X O . / O . O o . /", &diagram.dead);
    diagram.disputed = points_of(&diagram.board, "A1 D3");
    diagram.last_move = sp_point_at(0, 1);
    int8_t ownership[SP_POINTS] = {0};
    ownership[sp_point_at(0, 0)] = 50;
    ownership[sp_point_at(4, 0)] = -50;
    ownership[sp_point_at(4, 1)] = -100;
    diagram.ownership = ownership;
    sp_buf text = {0};
    sp_diagram_write_text(&text, &diagram);
    assert_string_equal(text.data, "   A B C D E\n"
                                   " 3 b x X O?w 3\n"
                                   " 2 X)X X O - 2\n"
                                   " 1 O?! O o . 1\n"
                                   "   A B C D E\n"
                                   "X Black, O White, x dead black, o dead white, - White's point, "
                                   "b leans to Black, w leans to White, ? after a stone in question, "
                                   ") after the last move, ! illegal move\n");
    sp_record record;
    sp_error err;
    assert_true(sp_record_read(&record, test_arena(), (sp_source){.bytes = sp_buf_text(&text)}, NULL, &err));
    sp_buf_free(&text);
    assert_memory_equal(&record.board, &diagram.board, sizeof record.board);
    assert_true(record.is_position && !record.from_file && !record.has_captures);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(our_own_board_comes_back_whatever_its_marks)};
    return RUN_CASES(ROWS, reads_as_wanted) + RUN_CASES(FORUM, reads_as_wanted) +
           cmocka_run_group_tests(tests, NULL, NULL);
}
