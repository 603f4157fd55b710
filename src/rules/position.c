#include "rules/position.h"

#include <string.h>

/* Empty points and the edge belong to chain 0, whose counts mean nothing. Updating it is cheaper than the
 * branch that would skip it. */

static void merge(sp_position *position, sp_point kept, sp_point absorbed)
{
    if (position->size[kept] < position->size[absorbed]) {
        sp_point larger = absorbed;
        absorbed = kept;
        kept = larger;
    }
    SP_EACH_STONE (stone, position, absorbed)
        position->chain[stone] = kept;
    sp_point after_kept = position->next[kept];
    position->next[kept] = position->next[absorbed];
    position->next[absorbed] = after_kept;
    position->size[kept] += position->size[absorbed];
    position->breaths[kept] += position->breaths[absorbed];
}

/* One bit for each side of `point` that holds `color`. */
static inline unsigned sides_with(const sp_position *position, sp_point point, sp_color color)
{
    const uint8_t *at = &position->board.at[point];
    return (unsigned)(at[-SP_STRIDE] == color) | (unsigned)(at[-1] == color) << 1 |
           (unsigned)(at[1] == color) << 2 | (unsigned)(at[SP_STRIDE] == color) << 3;
}

static inline void place(sp_position *position, sp_point point, sp_color color)
{
    static const uint8_t BITS_SET[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    unsigned friends = sides_with(position, point, color);
    int breaths = BITS_SET[sides_with(position, point, SP_EMPTY)];
    SP_EACH_NEIGHBOR (neighbor, point)
        position->breaths[position->chain[neighbor]]--;

    /* The stone starts as a chain of nothing, and joins its first friend or else itself: no branch. */
    static const int FIRST_SIDE[16] = {0,         -SP_STRIDE, -1, -SP_STRIDE, 1, -SP_STRIDE, -1, -SP_STRIDE,
                                       SP_STRIDE, -SP_STRIDE, -1, -SP_STRIDE, 1, -SP_STRIDE, -1, -SP_STRIDE};
    position->chain[point] = position->next[point] = point;
    position->size[point] = position->breaths[point] = 0;
    sp_point name = position->chain[point + FIRST_SIDE[friends]];
    position->chain[point] = name;
    position->next[point] = position->next[name];
    position->next[name] = point;
    position->size[name]++;
    position->breaths[name] += breaths;
    position->board.at[point] = (uint8_t)color;
    position->hash ^= sp_stone_hash(point, color);

    for (friends &= friends - 1; friends; friends &= friends - 1) {
        sp_point other = position->chain[point + FIRST_SIDE[friends]];
        if (other != position->chain[point])
            merge(position, position->chain[point], other);
    }
}

static int take_off(sp_position *position, sp_point member, sp_point *removed)
{
    sp_color color = position->board.at[member];
    int count = 0;
    SP_EACH_STONE (stone, position, member) {
        position->board.at[stone] = SP_EMPTY;
        position->chain[stone] = 0;
        position->hash ^= sp_stone_hash(stone, color);
        SP_EACH_NEIGHBOR (neighbor, stone)
            position->breaths[position->chain[neighbor]]++;
        if (removed)
            removed[count] = stone;
        count++;
    }
    return count;
}

void sp_position_init(sp_position *position, const sp_board *board)
{
    memset(position, 0, sizeof *position);
    sp_board_init(&position->board, board->width, board->height);
    sp_points stones = sp_board_stones(board);
    SP_EACH_POINT (stone, &stones)
        place(position, stone, board->at[stone]);
}

int sp_position_play(sp_position *position, sp_point point, sp_color color, sp_point *removed)
{
    place(position, point, color);
    position->breaths[0] = 1;
    bool smothered = position->breaths[position->chain[point]] == 0;
    SP_EACH_NEIGHBOR (neighbor, point)
        smothered |= position->breaths[position->chain[neighbor]] == 0;
    if (!smothered)
        return 0;

    int count = 0;
    SP_EACH_NEIGHBOR (neighbor, point)
        if (position->board.at[neighbor] == sp_opponent(color) &&
            !position->breaths[position->chain[neighbor]])
            count += take_off(position, (sp_point)neighbor, removed ? removed + count : NULL);
    return count ? count : take_off(position, point, removed);
}

int sp_position_preview(sp_point chains[4], bool *suicide, const sp_position *position, sp_point point,
                        sp_color color)
{
    sp_point own[4];
    int own_count = 0, captured_count = 0;
    bool breathes = false;
    for (int side = 0; side < 4; side++) {
        int neighbor = point + SP_SIDES[side];
        sp_point name = position->chain[neighbor];
        breathes |= position->board.at[neighbor] == SP_EMPTY;
        if (!name)
            continue;
        int contacts = 0;
        bool seen = false;
        for (int other = 0; other < 4; other++) {
            bool same = position->chain[point + SP_SIDES[other]] == name;
            contacts += same;
            seen |= same && other < side;
        }
        bool last_liberty = position->breaths[name] == contacts;
        if (position->board.at[neighbor] == color) {
            breathes |= !last_liberty;
            if (!seen)
                own[own_count++] = name;
        } else if (last_liberty && !seen) {
            chains[captured_count++] = name;
        }
    }
    *suicide = !breathes && !captured_count;
    if (!*suicide)
        return captured_count;
    memcpy(chains, own, (size_t)own_count * sizeof *own);
    return own_count;
}

int sp_position_liberties(sp_point *liberties, int most, const sp_position *position, sp_point stone)
{
    sp_points seen = {{0}};
    int count = 0;
    SP_EACH_STONE (member, position, stone) {
        for (unsigned sides = sides_with(position, member, SP_EMPTY); sides; sides &= sides - 1) {
            sp_point liberty = (sp_point)(member + SP_SIDES[__builtin_ctz(sides)]);
            if (sp_points_has(&seen, liberty))
                continue;
            sp_points_add(&seen, liberty);
            liberties[count++] = liberty;
            if (count == most)
                return count;
        }
    }
    return count;
}

sp_point sp_board_smothered_stone(const sp_board *board)
{
    sp_points beside_empty = sp_points_around(sp_board_points(board, SP_EMPTY));
    sp_points smothered = sp_points_minus(sp_board_stones(board), sp_board_chains(board, &beside_empty));
    return sp_points_first(&smothered);
}
