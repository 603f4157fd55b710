#include "shinpan/game.h"

#include <string.h>

#include "rules/position.h"

/* What one move did. Step 0 is the start. */
typedef struct step {
    uint64_t hash;
    uint32_t
        removed_end; /* its captives end here in the game's `removed`, and start where the last step's end */
    uint16_t same_bucket; /* 1 + the step before it in its hash bucket, or 0 */
    uint16_t passes_in_a_row, stones_to_place;
    uint8_t to_play;
    bool placed, skipped_turn;
} step;

struct sp_game {
    sp_state state;
    sp_terms terms;
    sp_arena *arena;
    sp_position position;
    sp_points emptied; /* at least every point where a stone has been captured */
    int capacity;
    sp_move *moves;
    step *steps;
    sp_point *removed;
    uint16_t *buckets; /* 1 + the latest step that made a board with these low hash bits, or 0 */
    uint32_t bucket_mask;
    size_t edits_made;
    int next_edit;     /* the move after which the next edits are due, or 0 */
    int last_edit;     /* the move after which the latest were made, or -1; no earlier board counts */
    uint8_t *replaced; /* what each edit found on its point */
};

static void index_step(sp_game *game, int number)
{
    uint16_t *bucket = &game->buckets[game->steps[number].hash & game->bucket_mask];
    game->steps[number].same_bucket = *bucket;
    *bucket = (uint16_t)(number + 1);
}

static void unindex_step(sp_game *game, int number)
{
    game->buckets[game->steps[number].hash & game->bucket_mask] = game->steps[number].same_bucket;
}

static void count_edits(sp_game *game, size_t made)
{
    const sp_edits *edits = &game->terms.edits;
    game->edits_made = made;
    game->next_edit = made < edits->count ? edits->items[made].after_move : 0;
    game->last_edit = made ? edits->items[made - 1].after_move : -1;
}

static void restart(sp_game *game)
{
    const sp_terms *terms = &game->terms;
    game->state = (sp_state){.terms = terms,
                             .board = &game->position.board,
                             .moves = game->moves,
                             .to_play = terms->to_play,
                             .stones_to_place = terms->stones_to_place};
    memcpy(game->state.captures, terms->captures, sizeof terms->captures);
    sp_position_init(&game->position, &terms->board);
    game->emptied = (sp_points){{0}};
    memset(game->buckets, 0, (game->bucket_mask + 1) * sizeof *game->buckets);
    game->steps[0] = (step){.hash = game->position.hash,
                            .stones_to_place = (uint16_t)terms->stones_to_place,
                            .to_play = (uint8_t)terms->to_play};
    index_step(game, 0);
    count_edits(game, 0);
}

static bool allocate_history(sp_game *game, int capacity, sp_error *err)
{
    size_t buckets = 64;
    while (buckets < (size_t)capacity)
        buckets *= 2;
    size_t stones = (size_t)capacity + (size_t)game->terms.board.width * game->terms.board.height +
                    game->terms.edits.count;
    sp_move *moves = sp_arena_reserve(game->arena, (size_t)capacity, sizeof *moves);
    step *steps = sp_arena_reserve(game->arena, (size_t)capacity + 1, sizeof *steps);
    sp_point *removed = sp_arena_reserve(game->arena, stones, sizeof *removed);
    uint16_t *table = sp_arena_reserve(game->arena, buckets, sizeof *table);
    if (!moves || !steps || !removed || !table)
        return sp_fail_memory(err);
    game->capacity = capacity;
    game->moves = moves;
    game->steps = steps;
    game->removed = removed;
    game->buckets = table;
    game->bucket_mask = (uint32_t)buckets - 1;
    return true;
}

static bool copy_edits(sp_game *game, sp_error *err)
{
    sp_edits *edits = &game->terms.edits;
    if (!edits->count)
        return true;
    sp_edit *items = sp_arena_reserve(game->arena, edits->count, sizeof *items);
    game->replaced = sp_arena_reserve(game->arena, edits->count, 1);
    if (!items || !game->replaced)
        return sp_fail_memory(err);
    edits->items = memcpy(items, edits->items, edits->count * sizeof *items);
    return true;
}

bool sp_game_new(sp_game **out, sp_arena *arena, const sp_terms *terms, size_t moves, sp_error *err)
{
    sp_game *game = sp_arena_reserve(arena, 1, sizeof *game);
    if (!game)
        return sp_fail_memory(err);
    game->terms = *terms;
    game->arena = arena;
    if (!copy_edits(game, err) ||
        !allocate_history(game, moves < SP_MAX_MOVES ? (int)moves + 1 : SP_MAX_MOVES, err))
        return false;
    restart(game);
    *out = game;
    return true;
}

const sp_state *sp_game_state(const sp_game *game)
{
    return &game->state;
}

static void record_captures(sp_game *game, sp_move move, const sp_point *removed, int count)
{
    sp_state *state = &game->state;
    bool suicide = state->board->at[move.point] == SP_EMPTY;
    sp_color taker = suicide ? sp_opponent(move.color) : move.color;
    state->captures[taker] += count;
    if (!state->first_capturer) {
        state->first_capturer = taker;
        state->first_capture_move = state->move_count;
    }
    for (int i = 0; i < count; i++)
        sp_points_add(&game->emptied, removed[i]);
}

static inline bool can_place(const sp_game *game, sp_point point)
{
    /* A pass is point 0, which lies in the frame. */
    return point < SP_OFF_BOARD && game->position.board.at[point] == SP_EMPTY;
}

/* The edited board stands in the history in place of the one that the last move left. */
static void make_edits(sp_game *game)
{
    const sp_edits *edits = &game->terms.edits;
    int number = game->state.move_count;
    step *done = &game->steps[number];
    sp_board board = game->position.board;
    size_t made = game->edits_made;
    for (; made < edits->count && edits->items[made].after_move == number; made++) {
        game->replaced[made] = board.at[edits->items[made].point];
        board.at[edits->items[made].point] = edits->items[made].color;
    }
    count_edits(game, made);
    sp_position_init(&game->position, &board);
    if (done->placed)
        unindex_step(game, number);
    done->hash = game->position.hash;
    index_step(game, number);
    game->state.passes_in_a_row = done->passes_in_a_row = 0;
}

/* Under rules with pass stones, a turn that was let go by costs a stone as a pass does. */
static inline void count_passes(sp_state *state, sp_move move, const step *done, int sign)
{
    state->passes[move.color] += sign * (move.point == SP_PASS);
    if (done->skipped_turn) {
        state->passes[sp_opponent(move.color)] += sign;
        state->omitted_passes[sp_opponent(move.color)] += sign;
    }
}

/* What follows from a pass, a move out of turn or a free handicap stone, none of which most moves are. */
static void note_unusual_turn(sp_game *game, sp_move move, step *done)
{
    const sp_state *state = &game->state;
    done->skipped_turn = move.color != state->to_play && game->last_edit != state->move_count - 1;
    count_passes(&game->state, move, done, 1);
    if (move.point == SP_PASS)
        done->passes_in_a_row = (uint16_t)(state->passes_in_a_row + 1 + move.after_omitted_pass);
    if (move.color == SP_BLACK && state->stones_to_place > 1) {
        done->stones_to_place = (uint16_t)(state->stones_to_place - 1);
        done->to_play = SP_BLACK;
    }
}

static inline void take_turn_of(sp_state *state, const step *done)
{
    state->to_play = done->to_play;
    state->passes_in_a_row = done->passes_in_a_row;
    state->stones_to_place = done->stones_to_place;
}

/* Needs room in the history, and a move that has its colour. */
static SP_ALWAYS_INLINE void apply(sp_game *game, sp_move move)
{
    sp_state *state = &game->state;
    game->moves[state->move_count++] = move;
    step *done = &game->steps[state->move_count];
    *done = (step){.removed_end = done[-1].removed_end,
                   .to_play = (uint8_t)sp_opponent(move.color),
                   .placed = can_place(game, move.point)};
    if (done->placed) {
        sp_point *removed = game->removed + done->removed_end;
        int count = sp_position_play(&game->position, move.point, move.color, removed);
        done->removed_end += (uint32_t)count;
        if (count)
            record_captures(game, move, removed, count);
        done->hash = game->position.hash;
        index_step(game, state->move_count);
    }
    if (move.point == SP_PASS || move.color != state->to_play || state->stones_to_place)
        note_unusual_turn(game, move, done);
    take_turn_of(state, done);
    if (state->move_count == game->next_edit)
        make_edits(game);
}

static bool grow(sp_game *game, sp_error *err)
{
    if (game->capacity == SP_MAX_MOVES)
        return sp_fail(err, SP_E_LIMIT, "a game may have at most %d moves", SP_MAX_MOVES);
    const sp_move *moves = game->moves;
    if (!allocate_history(game, sp_min(2 * game->capacity + 64, SP_MAX_MOVES), err))
        return false;
    int count = game->state.move_count;
    restart(game);
    for (int i = 0; i < count; i++)
        apply(game, moves[i]);
    return true;
}

static bool check_edits(const sp_game *game, sp_error *err)
{
    sp_point stone = sp_board_smothered_stone(&game->position.board);
    return !stone || sp_fail(err, SP_E_BAD_SETUP,
                             "the stones added by hand after move %d leave the chain at %s with no liberty; "
                             "take it off in the same node",
                             game->last_edit, sp_point_name(&game->position.board, stone).text);
}

static SP_ALWAYS_INLINE bool advance(sp_game *game, sp_move move, sp_error *err)
{
    if (game->state.move_count == game->capacity && !grow(game, err))
        return false;
    apply(game, move);
    return game->last_edit != game->state.move_count || check_edits(game, err);
}

bool sp_game_force(sp_game *game, sp_move move, sp_error *err)
{
    move.color = move.color ? move.color : (uint8_t)game->state.to_play;
    return advance(game, move, err);
}

/* A stone that has not been played yet, and the chains that it would take off. */
typedef struct trial {
    sp_move move;
    bool suicide;
    int chain_count;
    sp_point chains[4];
} trial;

static uint64_t hash_after(const sp_position *position, const trial *tried)
{
    uint64_t hash =
        position->hash ^ (tried->suicide ? 0 : sp_stone_hash(tried->move.point, tried->move.color));
    for (int i = 0; i < tried->chain_count; i++)
        SP_EACH_STONE (stone, position, tried->chains[i])
            hash ^= sp_stone_hash(stone, position->board.at[stone]);
    return hash;
}

static sp_board board_after(const sp_position *position, const trial *tried)
{
    sp_board board = position->board;
    board.at[tried->move.point] = tried->suicide ? SP_EMPTY : tried->move.color;
    for (int i = 0; i < tried->chain_count; i++)
        SP_EACH_STONE (stone, position, tried->chains[i])
            board.at[stone] = SP_EMPTY;
    return board;
}

/* Turns the board after move `number` into the board before it. */
static void take_back(sp_board *board, const sp_game *game, int number)
{
    const step *done = &game->steps[number];
    sp_move move = game->moves[number - 1];
    if (!done->placed)
        return;
    sp_color captives = board->at[move.point] == SP_EMPTY ? move.color : sp_opponent(move.color);
    for (uint32_t i = done[-1].removed_end; i < done->removed_end; i++)
        board->at[game->removed[i]] = (uint8_t)captives;
    board->at[move.point] = SP_EMPTY;
}

/* Undoes the last move and the edits after it, on `board` and in all of the game but its position. */
static void unapply(sp_board *board, sp_game *game)
{
    sp_state *state = &game->state;
    int number = state->move_count--;
    const step *done = &game->steps[number];
    sp_move move = game->moves[number - 1];
    if (done->placed || game->last_edit == number)
        unindex_step(game, number);
    while (game->last_edit == number) {
        count_edits(game, game->edits_made - 1);
        board->at[game->terms.edits.items[game->edits_made].point] = game->replaced[game->edits_made];
    }
    if (done->placed) {
        sp_color taker = board->at[move.point] == SP_EMPTY ? sp_opponent(move.color) : move.color;
        state->captures[taker] -= (int)(done->removed_end - done[-1].removed_end);
    }
    if (state->first_capture_move == number) {
        state->first_capturer = SP_EMPTY;
        state->first_capture_move = 0;
    }
    take_back(board, game, number);
    count_passes(state, move, done, -1);
    take_turn_of(state, done - 1);
}

void sp_game_rewind(sp_game *game, int move_count)
{
    if (game->state.move_count > move_count) {
        sp_board board = game->position.board;
        while (game->state.move_count > sp_max(move_count, 0))
            unapply(&board, game);
        sp_position_init(&game->position, &board);
    }
    game->terms.edits.count = game->edits_made;
    game->next_edit = 0;
}

/* The board of step `made` stood until the next stone. Returns the step in that time for which the ko rule
 * forbids `color` to bring it back, or -1. */
static int forbidding_step(const sp_game *game, int made, sp_color color)
{
    sp_color opponent = sp_opponent(color);
    int last = game->state.move_count;
    switch (game->terms.rules.ko) {
    case SP_KO_SIMPLE:
        break;
    case SP_KO_POSITIONAL:
        return made;
    case SP_KO_NATURAL_SITUATIONAL:
        return (made ? game->moves[made - 1].color == color : game->terms.to_play == opponent) ? made : -1;
    case SP_KO_SITUATIONAL:
        /* After an omitted pass or a resumption, the opponent had the move without it being their turn. */
        for (int at = made; at <= last && (at == made || !game->steps[at].placed); at++)
            if (game->steps[at].to_play == opponent || (at < last && game->moves[at].color == opponent))
                return at;
        break;
    }
    return -1;
}

/* A hash only points to a candidate. The boards themselves are compared, so a collision forfeits nothing. */
static sp_judgement judge_repetition(const sp_game *game, const trial *tried)
{
    sp_judgement judgement = {SP_LEGAL, -1};
    uint64_t hash = hash_after(&game->position, tried);
    sp_board wanted, earlier;
    int earlier_step = -1;
    for (int link = game->buckets[hash & game->bucket_mask]; link; link = game->steps[link - 1].same_bucket) {
        int made = link - 1;
        if (made < game->last_edit)
            break;
        if (game->steps[made].hash != hash)
            continue;
        if (earlier_step < 0) {
            wanted = board_after(&game->position, tried);
            earlier = game->position.board;
            earlier_step = game->state.move_count;
        }
        for (; earlier_step > made; earlier_step--)
            take_back(&earlier, game, earlier_step);
        if (memcmp(earlier.at, wanted.at, sizeof wanted.at) != 0)
            continue;
        int forbidding = forbidding_step(game, made, tried->move.color);
        if (forbidding >= 0)
            return (sp_judgement){SP_ILLEGAL_SUPERKO, forbidding};
        judgement.repeats_move = sp_max(judgement.repeats_move, made);
        if (game->terms.rules.ko == SP_KO_SIMPLE)
            break;
    }
    return judgement;
}

static bool retakes_ko(const sp_game *game, const trial *tried)
{
    int last = game->state.move_count;
    if (!last || last == game->last_edit || tried->suicide || tried->chain_count != 1 ||
        game->position.size[tried->chains[0]] != 1)
        return false;
    const step *taken = &game->steps[last];
    return tried->chains[0] == game->moves[last - 1].point &&
           taken->removed_end == taken[-1].removed_end + 1 &&
           game->removed[taken[-1].removed_end] == tried->move.point;
}

static sp_judgement judge_closely(const sp_game *game, sp_move move)
{
    const sp_position *position = &game->position;
    bool joins_sound_chain = false;
    SP_EACH_NEIGHBOR (neighbor, move.point)
        joins_sound_chain |=
            (position->board.at[neighbor] == move.color) & (position->breaths[position->chain[neighbor]] > 4);
    if (joins_sound_chain & !sp_points_has(&game->emptied, move.point))
        return (sp_judgement){SP_LEGAL, -1};

    trial tried = {.move = move};
    tried.chain_count =
        sp_position_preview(tried.chains, &tried.suicide, &game->position, move.point, move.color);
    if (tried.suicide && !game->terms.rules.suicide)
        return (sp_judgement){SP_ILLEGAL_SUICIDE, -1};
    if (retakes_ko(game, &tried))
        return (sp_judgement){SP_ILLEGAL_KO, game->state.move_count - 1};
    return judge_repetition(game, &tried);
}

/* Most stones are plainly legal. One with room to breathe is no suicide, and it brings back no earlier board
 * unless a stone has stood on its point before. */
static inline sp_judgement judge_stone(const sp_game *game, sp_move move)
{
    const uint8_t *at = &game->position.board.at[move.point];
    bool breathes = at[-SP_STRIDE] * at[-1] * at[1] * at[SP_STRIDE] == SP_EMPTY;
    return (breathes & !sp_points_has(&game->emptied, move.point)) ? (sp_judgement){SP_LEGAL, -1}
                                                                   : judge_closely(game, move);
}

static inline sp_judgement judge(const sp_game *game, sp_move move)
{
    const sp_state *state = &game->state;
    if (move.color != state->to_play && !move.after_omitted_pass && state->passes_in_a_row < 2 &&
        game->last_edit != state->move_count)
        return (sp_judgement){SP_ILLEGAL_OUT_OF_TURN, -1};
    if (can_place(game, move.point))
        return judge_stone(game, move);
    if (move.point == SP_PASS)
        return (sp_judgement){SP_LEGAL, -1};
    bool on_board = move.point < SP_OFF_BOARD && state->board->at[move.point] != SP_EDGE;
    return (sp_judgement){on_board ? SP_ILLEGAL_OCCUPIED : SP_ILLEGAL_OFF_BOARD, -1};
}

sp_judgement sp_game_judge(const sp_game *game, sp_move move)
{
    move.color = move.color ? move.color : (uint8_t)game->state.to_play;
    return judge(game, move);
}

bool sp_game_play(sp_judgement *out, sp_game *game, sp_move move, sp_error *err)
{
    move.color = move.color ? move.color : (uint8_t)game->state.to_play;
    *out = judge(game, move);
    return out->legality != SP_LEGAL || advance(game, move, err);
}

sp_points sp_game_forbidden(const sp_game *game, sp_color color)
{
    sp_points forbidden = {{0}}, empty = sp_board_points(game->state.board, SP_EMPTY);
    sp_points suspect = sp_points_minus(empty, sp_points_minus(sp_points_around(empty), game->emptied));
    SP_EACH_POINT (point, &suspect)
        if (judge_stone(game, (sp_move){.point = point, .color = (uint8_t)color}).legality != SP_LEGAL)
            sp_points_add(&forbidden, point);
    return forbidden;
}

sp_points sp_game_captured_by(const sp_game *game, int move_number)
{
    sp_points captured = {{0}};
    if (move_number < 1 || move_number > game->state.move_count)
        return captured;
    for (uint32_t i = game->steps[move_number - 1].removed_end; i < game->steps[move_number].removed_end; i++)
        sp_points_add(&captured, game->removed[i]);
    return captured;
}

const char *sp_legality_name(sp_legality legality)
{
    static const char *const NAMES[] = {
        [SP_LEGAL] = "legal",
        [SP_ILLEGAL_OUT_OF_TURN] = "out_of_turn",
        [SP_ILLEGAL_OFF_BOARD] = "off_board",
        [SP_ILLEGAL_OCCUPIED] = "occupied",
        [SP_ILLEGAL_SUICIDE] = "suicide",
        [SP_ILLEGAL_KO] = "ko",
        [SP_ILLEGAL_SUPERKO] = "superko",
    };
    return NAMES[legality];
}
