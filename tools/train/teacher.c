/* The board as KataGo's networks of version 8 read it, for a position with no history under Japanese rules.
 */
#include <immintrin.h>
#include <string.h>

#include "bridge.h"
#include "life/model/ladders.h"
#include "rules/position.h"

enum { ON_BOARD, MOVERS, OPPONENTS, ONE_LIBERTY, LADDERED = 14, LADDER_STARTS = 17, PLANES = 22 };

static void fill_planes(uint8_t planes[PLANES], const sp_position *position, const sp_ladders *ladders,
                        sp_point point, sp_color mover)
{
    memset(planes, 0, PLANES);
    planes[ON_BOARD] = 1;
    planes[LADDER_STARTS] = sp_points_has(&ladders->starts[mover], point);
    if (position->board.at[point] == SP_EMPTY)
        return;
    planes[position->board.at[point] == mover ? MOVERS : OPPONENTS] = 1;
    sp_point liberties[4];
    int count = sp_position_liberties(liberties, 4, position, point);
    if (count < 4)
        planes[ONE_LIBERTY + count - 1] = 1;
    memset(planes + LADDERED, sp_points_has(&ladders->caught, point),
           3); /* now, and before the last two moves */
}

bool bridge_teacher_planes(uint8_t *planes, int count, int width, int height, const uint8_t *grids,
                           const uint8_t *movers)
{
    sp_arena *arena = sp_arena_new(SP_ARENA_LIMIT);
    bool filled = arena;
    for (int n = 0; filled && n < count; n++) {
        sp_board board = bridge_board(width, height, grids + (size_t)n * width * height);
        sp_points all = sp_board_all(&board);
        sp_position position;
        sp_position_init(&position, &board);
        sp_ladders ladders;
        sp_arena_reset(arena);
        filled = sp_ladders_read(&ladders, arena, &board, &all);
        SP_EACH_POINT (point, &all) {
            fill_planes(planes, &position, &ladders, point, movers[n]);
            planes += PLANES;
        }
    }
    sp_arena_free(arena);
    return filled;
}

WIDE void bridge_teacher_rectify(uint8_t *out, const float *in, int rows, int channels, const float *scales,
                                 const float *biases)
{
    for (int row = 0; row < rows; row++) {
        for (int at = 0; at < channels; at += 16, in += 16, out += 16) {
            __m512 values = _mm512_loadu_ps(in) * _mm512_loadu_ps(scales + at) + _mm512_loadu_ps(biases + at);
            __m512i whole = _mm512_cvttps_epi32(_mm512_max_ps(values, _mm512_setzero_ps()));
            _mm_storeu_si128((__m128i *)out, _mm512_cvtusepi32_epi8(whole));
        }
    }
}
