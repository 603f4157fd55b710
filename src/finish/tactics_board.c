#include "finish/tactics_board.h"

#include <string.h>

/* More than one move can write, together with the marks and walls that may follow it. */
enum { TRAIL_RESERVE = 32 * SP_POINTS };

/* Notes the aligned word that holds `field`, so that undoing needs to know nothing of what changed. */
static inline void save(sp_tactics_board *board, void *field)
{
    char *word = (char *)field - (uintptr_t)field % sizeof(uint64_t);
    board->trail[board->trail_length].word = word;
    memcpy(&board->trail[board->trail_length++].was, word, sizeof(uint64_t));
}

#define SET(board, field, value) (save((board), &(board)->field), (board)->field = (value))

void sp_tactics_undo(sp_tactics_board *board, int trail_length)
{
    for (int at = board->trail_length; at-- > trail_length;)
        memcpy(board->trail[at].word, &board->trail[at].was, sizeof(uint64_t));
    board->trail_length = trail_length;
}

static inline void set_liberty(sp_tactics_board *board, sp_point name, unsigned point, bool is_liberty)
{
    uint64_t word = board->chains[name].liberty_bits[point / 64], bit = (uint64_t)1 << point % 64;
    if (((word & bit) != 0) == is_liberty)
        return;
    SET(board, chains[name].liberty_bits[point / 64], word ^ bit);
    SET(board, chains[name].liberties, board->chains[name].liberties + (is_liberty ? 1 : -1));
}

/* Leaves the absorbed chain without liberties, as a captured one is, so that its name can be used again. */
static void absorb(sp_tactics_board *board, sp_point kept, sp_point absorbed)
{
    while (board->chains[absorbed].liberties) {
        sp_point liberty = sp_chain_first_liberty(board, absorbed);
        set_liberty(board, absorbed, liberty, false);
        set_liberty(board, kept, liberty, true);
    }
    SP_EACH_STONE (stone, board, absorbed)
        SET(board, name[stone], kept);
    sp_point after_kept = board->next[kept];
    SET(board, next[kept], board->next[absorbed]);
    SET(board, next[absorbed], after_kept);
    SET(board, chains[kept].size, board->chains[kept].size + board->chains[absorbed].size);
    board->chains[kept].flags |= board->chains[absorbed].flags; /* in the word just saved */
}

static void place(sp_tactics_board *board, sp_point point, sp_color color)
{
    sp_point name = point;
    int largest = 0;
    SP_EACH_NEIGHBOR (neighbor, point) {
        sp_point other = board->name[neighbor];
        if (!other)
            continue;
        set_liberty(board, other, point, false);
        if (board->board.at[neighbor] == color && board->chains[other].size > largest) {
            largest = board->chains[other].size;
            name = other;
        }
    }
    SET(board, board.at[point], (uint8_t)color);
    SET(board, hash, board->hash ^ sp_stone_hash(point, color));
    SET(board, name[point], name);
    SET(board, chains[name].size, largest + 1);
    board->chains[name].flags *= largest > 0; /* in the word just saved */
    SET(board, next[point], largest ? board->next[name] : point);
    if (largest)
        SET(board, next[name], point);
    SP_EACH_NEIGHBOR (neighbor, point) {
        if (board->board.at[neighbor] == SP_EMPTY)
            set_liberty(board, name, (unsigned)neighbor, true);
        else if (board->board.at[neighbor] == color && board->name[neighbor] != name)
            absorb(board, name, board->name[neighbor]);
    }
}

static int take_off(sp_tactics_board *board, sp_point member)
{
    sp_color color = board->board.at[member];
    int size = sp_chain_at(board, member)->size;
    SP_EACH_STONE (stone, board, member) {
        SET(board, board.at[stone], SP_EMPTY);
        SET(board, name[stone], 0);
        board->hash ^= sp_stone_hash(stone, color); /* saved when the capturing stone was placed */
        SP_EACH_NEIGHBOR (neighbor, stone)
            if (board->board.at[neighbor] == sp_opponent(color))
                set_liberty(board, board->name[neighbor], stone, true);
    }
    return size;
}

static bool would_breathe(const sp_tactics_board *board, sp_point point, sp_color color)
{
    SP_EACH_NEIGHBOR (neighbor, point) {
        sp_color there = board->board.at[neighbor];
        if (there == SP_EMPTY ||
            (there != SP_EDGE && (there == color) == (sp_liberties_at(board, neighbor) > 1)))
            return true;
    }
    return false;
}

bool sp_tactics_play(sp_tactics_board *board, sp_point point, sp_color color)
{
    if (board->trail_length > SP_TRAIL_LENGTH - TRAIL_RESERVE ||
        (point && (board->board.at[point] != SP_EMPTY || !would_breathe(board, point, color))))
        return false;
    if (board->ko.point)
        SET(board, ko.point, SP_PASS);
    if (!point)
        return true;
    place(board, point, color);
    int taken = 0, taken_at = 0;
    SP_EACH_NEIGHBOR (neighbor, point) {
        if (board->board.at[neighbor] == sp_opponent(color) && !sp_liberties_at(board, neighbor)) {
            taken += take_off(board, (sp_point)neighbor);
            taken_at = neighbor;
        }
    }
    if (taken)
        SET(board, captures[color], board->captures[color] + taken);
    if (taken == 1 && sp_chain_at(board, point)->size == 1 && sp_liberties_at(board, point) == 1) {
        SET(board, ko.point, (sp_point)taken_at);
        SET(board, ko.color, sp_opponent(color));
    }
    return true;
}

void sp_tactics_wall_off(sp_tactics_board *board, sp_point point, sp_color color)
{
    SET(board, board.at[point], SP_EDGE);
    SP_EACH_NEIGHBOR (neighbor, point)
        if (board->board.at[neighbor] == color)
            set_liberty(board, board->name[neighbor], point, false);
}

void sp_tactics_flag(sp_tactics_board *board, sp_point stone, sp_chain_flag flag, bool is_set)
{
    if (((sp_chain_at(board, stone)->flags & flag) != 0) != is_set)
        SET(board, chains[board->name[stone]].flags, sp_chain_at(board, stone)->flags ^ flag);
}

sp_points sp_chain_stones(const sp_tactics_board *board, sp_point member)
{
    sp_points stones = {{0}};
    SP_EACH_STONE (stone, board, member)
        sp_points_add(&stones, stone);
    return stones;
}

void sp_tactics_board_init(sp_tactics_board *out, const sp_board *board)
{
    memset(out, 0, offsetof(sp_tactics_board, trail));
    sp_board_init(&out->board, board->width, board->height);
    sp_points stones = sp_board_stones(board);
    SP_EACH_POINT (stone, &stones) {
        place(out, stone, board->at[stone]);
        sp_tactics_keep(out);
    }
}
