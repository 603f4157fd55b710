#include "support/support.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "rules/points.h"
#include "shinpan/buffer.h"

sp_board board_of(const char *diagram, sp_points *marked)
{
    sp_board drawn;
    sp_points marks = {{0}};
    sp_board_init(&drawn, SP_MAX_SIZE, SP_MAX_SIZE);
    int x = 0, y = 0, width = 0, height = 0;
    for (const char *c = diagram; *c; c++) {
        if (*c == '/') {
            assert_int_equal(x, width);
            x = 0;
            y++;
        } else if (*c != ' ') {
            sp_point point = sp_point_at(x++, y);
            drawn.at[point] = toupper(*c) == 'X' ? SP_BLACK : toupper(*c) == 'O' ? SP_WHITE : SP_EMPTY;
            if (strchr("xo*", *c))
                sp_points_add(&marks, point);
            width = y ? width : x;
            height = y + 1;
        }
    }
    sp_board board;
    sp_board_init(&board, width, height);
    sp_points stones = sp_board_stones(&drawn);
    SP_EACH_POINT (stone, &stones)
        board.at[stone] = drawn.at[stone];
    if (marked)
        *marked = marks;
    return board;
}

static sp_text next_word(const char **rest)
{
    *rest += strspn(*rest, " ,");
    sp_text word = {*rest, strcspn(*rest, " ,")};
    *rest += word.length;
    return word;
}

sp_points points_of(const sp_board *board, const char *names)
{
    sp_points set = {{0}};
    for (sp_text word = next_word(&names); word.length; word = next_word(&names)) {
        sp_point point = SP_PASS;
        assert_true(sp_point_parse(&point, board, word) && sp_point_is_on_board(point));
        sp_points_add(&set, point);
    }
    return set;
}

sp_record record_of(sp_arena *arena, const char *rules, const char *diagram, const char *moves)
{
    const sp_rules *preset = sp_rules_find(sp_text_of(rules));
    assert_non_null(preset);
    sp_record record = {.board = board_of(diagram, NULL), .has_rules = true, .rules = *preset};
    for (sp_text word = next_word(&moves); word.length; word = next_word(&moves)) {
        sp_move move = {0};
        sp_color color;
        sp_error err;
        if (sp_color_parse(&color, word)) {
            move.color = (uint8_t)color;
            word = next_word(&moves);
        }
        assert_true(sp_point_parse(&move.point, &record.board, word));
        assert_true(sp_record_add_move(&record, arena, move, &err));
    }
    return record;
}

static const char *names_of(const sp_board *board, const sp_points *set)
{
    sp_buf names = {0};
    SP_EACH_POINT (point, set)
        sp_buf_format(&names, "%s ", sp_point_name(board, point).text);
    const char *copy = sp_arena_copy(test_arena(), sp_buf_text(&names));
    sp_buf_free(&names);
    return copy;
}

void assert_points_equal(const sp_board *board, sp_points got, sp_points wanted)
{
    if (!sp_points_equal(got, wanted))
        fail_msg("got [ %s], wanted [ %s]", names_of(board, &got), names_of(board, &wanted));
}

static sp_arena *shared_arena;

static void free_shared_arena(void)
{
    sp_arena_free(shared_arena);
}

sp_arena *test_arena(void)
{
    if (!shared_arena) {
        shared_arena = sp_arena_new(SIZE_MAX / 2);
        atexit(free_shared_arena);
    }
    return shared_arena;
}

int run_cases(const char *title, void *rows, size_t count, size_t row_size, CMUnitTestFunction test)
{
    struct CMUnitTest *tests = SP_NEW(test_arena(), struct CMUnitTest, count);
    for (size_t i = 0; i < count; i++) {
        void *row = (char *)rows + i * row_size;
        tests[i] = (struct CMUnitTest){*(const char **)row, test, NULL, NULL, row};
    }
    return _cmocka_run_group_tests(title, tests, count, NULL, NULL);
}
