#include "life/model/ladders.h"

#include "rules/position.h"

enum {
    DEEPEST = 2 * SP_MAX_SIZE, /* ataris; enough to cross any board */
    MOVES_A_CHAIN = 200,       /* a chain that takes longer to read is taken to escape */
    MOVES_A_BOARD = 3000,
    MOST_ESCAPES = 6,
};

typedef struct chase {
    sp_arena *arena;
    sp_position
        *positions[2 * DEEPEST]; /* one for each move of the line being read, made when first needed */
    sp_point prey;
    int moves_left;
    bool out_of_memory;
} chase;

/* The position after a move at `depth`; NULL if the move is suicide or the reading must stop. */
static const sp_position *play(chase *c, int depth, const sp_position *before, sp_point point, sp_color color,
                               int *captured)
{
    if (depth == 2 * DEEPEST || --c->moves_left < 0) {
        c->moves_left = -1;
        return NULL;
    }
    if (!c->positions[depth])
        c->positions[depth] = sp_arena_reserve(c->arena, 1, sizeof(sp_position));
    sp_position *after = c->positions[depth];
    if (!after) {
        c->out_of_memory = true;
        return NULL;
    }
    *after = *before;
    *captured = sp_position_play(after, point, color, NULL);
    return after->board.at[point] == color ? after : NULL;
}

/* The prey's last liberty, and each move that captures one of its neighbours. */
static int list_escapes(sp_point escapes[MOST_ESCAPES], const sp_position *position, sp_point prey)
{
    int count = sp_position_liberties(escapes, 1, position, prey);
    sp_color hunter = sp_opponent(position->board.at[prey]);
    SP_EACH_STONE (stone, position, prey) {
        SP_EACH_NEIGHBOR (neighbor, stone) {
            sp_point liberties[2];
            if (position->board.at[neighbor] != hunter || position->breaths[position->chain[neighbor]] > 4 ||
                sp_position_liberties(liberties, 2, position, (sp_point)neighbor) > 1)
                continue;
            bool is_new = count < MOST_ESCAPES;
            for (int i = 0; i < count; i++)
                is_new &= escapes[i] != liberties[0];
            if (is_new)
                escapes[count++] = liberties[0];
        }
    }
    return count;
}

static bool atari_catches(chase *c, int depth, const sp_position *position, sp_point atari);

/* For a prey in atari whose side is to move. */
static bool is_caught(chase *c, int depth, const sp_position *position)
{
    sp_point escapes[MOST_ESCAPES], liberties[3];
    int count = list_escapes(escapes, position, c->prey), captured;
    for (int i = 0; i < count; i++) {
        const sp_position *after =
            play(c, depth, position, escapes[i], position->board.at[c->prey], &captured);
        int left = after ? sp_position_liberties(liberties, 3, after, c->prey) : 0;
        if (left == 3 || (left == 2 && !atari_catches(c, depth + 1, after, liberties[0]) &&
                          !atari_catches(c, depth + 1, after, liberties[1])))
            return false;
    }
    return c->moves_left >= 0;
}

/* For a prey with two liberties. A ladder that needs a ko does not count. */
static bool atari_catches(chase *c, int depth, const sp_position *position, sp_point atari)
{
    sp_point liberties[2];
    int captured;
    const sp_position *after =
        play(c, depth, position, atari, sp_opponent(position->board.at[c->prey]), &captured);
    if (!after || sp_position_liberties(liberties, 2, after, c->prey) > 1)
        return false;
    bool takes_ko = captured == 1 && after->size[after->chain[atari]] == 1 && after->breaths[atari] == 1;
    return !takes_ko && is_caught(c, depth + 1, after);
}

static bool read_chain(sp_ladders *out, chase *c, const sp_position *start)
{
    sp_point liberties[3];
    int count = sp_position_liberties(liberties, 3, start, c->prey);
    bool caught = count == 1 && is_caught(c, 0, start);
    for (int i = 0; count == 2 && i < count; i++) {
        if (atari_catches(c, 0, start, liberties[i])) {
            sp_points_add(&out->starts[sp_opponent(start->board.at[c->prey])], liberties[i]);
            caught = true;
        }
    }
    return caught;
}

bool sp_ladders_read(sp_ladders *out, sp_arena *arena, const sp_board *board, const sp_points *wanted)
{
    *out = (sp_ladders){0};
    chase c = {.arena = arena};
    sp_position *start = sp_arena_reserve(arena, 1, sizeof *start);
    if (!start)
        return false;
    sp_position_init(start, board);
    sp_points stones = sp_points_and(sp_board_stones(board), *wanted);
    int moves_made = 0;
    SP_EACH_POINT (prey, &stones) {
        if (start->chain[prey] != prey || moves_made > MOVES_A_BOARD)
            continue;
        c.prey = prey;
        c.moves_left = MOVES_A_CHAIN;
        if (read_chain(out, &c, start))
            SP_EACH_STONE (stone, start, prey)
                sp_points_add(&out->caught, stone);
        moves_made += MOVES_A_CHAIN - c.moves_left;
    }
    return !c.out_of_memory;
}
