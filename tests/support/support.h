/* What every unit test needs: cmocka, board diagrams and games written as text. */
#ifndef SP_TESTS_SUPPORT_H
#define SP_TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "shinpan/record.h"

/* Rows from the top, each ended by `/`; spaces are ignored. `X` and `O` are stones, and `.` is empty. The
 * marked forms `x`, `o` and `*` are the same, and are also put in `*marked` unless that is NULL. */
sp_board board_of(const char *diagram, sp_points *marked);

/* The points of a list such as "A1 B2". */
sp_points points_of(const sp_board *board, const char *names);

/* A record from a preset's name, a diagram, and moves such as "B C2, W B2" or "C2 pass". */
sp_record record_of(sp_arena *arena, const char *rules, const char *diagram, const char *moves);

/* Fails the test, naming the points of both sets, unless they are equal. */
void assert_points_equal(const sp_board *board, sp_points got, sp_points wanted);

/* An arena that is freed when the test program ends. */
sp_arena *test_arena(void);

/* Runs `test` once for each row of `cases`, with the row as its state. Each row has a `name`. */
#define RUN_CASES(cases, test) run_cases(#cases, (void *)(cases), SP_COUNT(cases), sizeof((cases)[0]), (test))

/* The same for rows whose first member is their name. Returns how many failed. */
int run_cases(const char *title, void *rows, size_t count, size_t row_size, CMUnitTestFunction test);

#endif
