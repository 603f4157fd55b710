/* Alpha-beta over the first few moves. Past them each side plays its likeliest move until the zone is full.
 * A threat is always answered and never carried out, and nobody passes while a neutral point can be filled.
 */
#include "finish/search.h"

#include "finish/moves.h"

enum { UNBOUNDED = 10000 };

typedef struct search {
    sp_endgame_memory *memory;
    sp_tactics *tactics;
    const sp_points *zone;
    uint64_t zone_hash;
    int64_t work_limit;
    bool was_cut_short;
} search;

/* Leads are those of the side to move, and only one between `least` and `most` is exact. */
typedef struct turn {
    sp_color color;
    int depth, length;
    bool after_pass;
    int least, most;
} turn;

typedef struct outcome {
    int lead;
    sp_point move;
} outcome;

/* One position's moves, as they are tried. */
typedef struct node {
    sp_endgame *endgame;
    turn now;
    sp_point first; /* the move that was best the last time */
    sp_points dame;
    int tried;
    outcome best;
} node;

static outcome best_play(search *s, const sp_endgame *endgame, turn now);

static bool is_out_of_work(const search *s)
{
    return s->tactics->work > s->work_limit;
}

static void try_move(search *s, node *n, sp_point move, bool must_be_safe)
{
    int trail_length = s->tactics->board.trail_length;
    sp_color color = n->now.color;
    sp_endgame *after = &s->memory->levels[n->now.length].after;
    if (!sp_endgame_play(after, n->endgame, move, color))
        return;
    /* Nothing was threatened before, and a move takes liberties from no friendly chain but its own. */
    sp_points played = sp_points_of(move);
    if (!must_be_safe || !sp_endgame_threat(after, &played, color).move) {
        turn next = {.color = sp_opponent(color),
                     .depth = sp_max(n->now.depth - 1, 0),
                     .length = n->now.length + 1,
                     .after_pass = !move,
                     .least = -n->now.most,
                     .most = -sp_max(n->now.least, n->best.lead)};
        int lead =
            !move && n->now.after_pass ? sp_endgame_lead(after, color) : -best_play(s, after, next).lead;
        bool was_interrupted = !n->now.length && n->now.depth && is_out_of_work(s);
        if (lead > n->best.lead && !was_interrupted)
            n->best = (outcome){lead, move};
        n->tried++;
    }
    sp_tactics_undo(&s->tactics->board, trail_length);
}

static void try_moves(search *s, node *n, sp_choices *moves, bool are_fills)
{
    for (int i = 0; i < moves->count; i++)
        if (moves->items[i].point == n->first)
            sp_choices_add(moves, n->first, INT16_MAX);
    for (int i = 0; i < moves->count && n->best.lead < n->now.most; i++) {
        sp_point move = moves->items[i].point;
        if (n->tried && sp_points_has(&n->dame, move))
            continue;
        if (n->tried && (!n->now.depth || is_out_of_work(s))) {
            s->was_cut_short = true;
            return;
        }
        if (n->tried == (are_fills ? MOST_FILLS_TRIED : MOST_PROTECTIONS_TRIED))
            return;
        try_move(s, n, move, are_fills);
    }
}

/* Lists the protective moves that the side to move needs now, if any. Returns the penalty that it incurs. */
static int list_protections(sp_choices *moves, const search *s, node *n)
{
    moves->count = 0;
    for (int penalty = 0;; penalty += HOPELESS_PENALTY) {
        sp_attack threat = sp_endgame_threat(n->endgame, s->zone, n->now.color);
        if (!threat.move || sp_list_protections(moves, n->endgame, s->zone, threat))
            return penalty;
        if (moves->count)
            return penalty + RACE_PENALTY;
        sp_endgame_trust(n->endgame, threat.victim);
    }
}

/* Fills a neutral point, or else protects first, if no fill is safe or the best leads to a hopeless threat.
 */
static void try_unforced_moves(search *s, node *n, sp_choices *moves)
{
    n->dame = sp_dame(n->endgame, s->zone);
    sp_list_border_moves(moves, n->endgame, s->zone, &n->dame, n->now.color);
    try_moves(s, n, moves, true);
    if (n->best.lead >= n->now.most ||
        n->best.lead > sp_endgame_lead(n->endgame, n->now.color) - HOPELESS_PENALTY / 2)
        return;
    sp_list_preparations(moves, n->endgame, s->zone, n->now.color);
    if (n->tried)
        sp_add_race_moves(moves, n->endgame, s->zone, n->now.color);
    n->tried = 0;
    try_moves(s, n, moves, false);
}

static outcome expand(search *s, const sp_endgame *endgame, turn now, sp_point first)
{
    int trail_length = s->tactics->board.trail_length;
    sp_endgame_level *level = &s->memory->levels[now.length];
    level->endgame = *endgame;
    level->endgame.reading = now.length < FULLY_READ_MOVES ? SP_READ_FULLY : SP_READ_ATARIS;
    node n = {.endgame = &level->endgame, .now = now, .first = first, .best = {-UNBOUNDED, SP_PASS}};
    int penalty = list_protections(&level->moves, s, &n);
    n.now.least += penalty;
    n.now.most += penalty;
    try_moves(s, &n, &level->moves, false);
    if (!n.tried)
        try_unforced_moves(s, &n, &level->moves);
    if (n.best.lead == -UNBOUNDED)
        try_move(s, &n, SP_PASS, false);
    sp_tactics_undo(&s->tactics->board, trail_length);
    int lead = n.best.lead == -UNBOUNDED ? sp_endgame_lead(endgame, now.color) : n.best.lead;
    return (outcome){lead - penalty, n.best.move};
}

static outcome best_play(search *s, const sp_endgame *endgame, turn now)
{
    const sp_tactics_board *board = &s->tactics->board;
    int lead = sp_endgame_lead(endgame, now.color);
    if (now.length == LONGEST_PLAY || s->tactics->work > s->work_limit + OVERRUN_WORK) {
        s->was_cut_short = true;
        return (outcome){lead, SP_PASS};
    }
    uint64_t hash =
        sp_mix(board->hash + s->zone_hash + now.color + 4U * now.after_pass + 8U * board->ko.point);
    struct sp_endgame_bounds *known = &s->memory->bounds[hash % SP_REMEMBERED_POSITIONS];
    bool is_known = known->check == (uint32_t)(hash >> 32);
    if (is_known && (known->depth >= now.depth || known->is_complete)) {
        bool is_high = lead + known->least >= now.most;
        if (is_high || lead + known->most <= now.least || known->least == known->most) {
            s->was_cut_short |= !known->is_complete;
            return (outcome){lead + (is_high ? known->least : known->most), known->move};
        }
    }
    bool was_cut_short = s->was_cut_short;
    s->was_cut_short = false;
    outcome best = expand(s, endgame, now, is_known && now.depth ? known->move : SP_PASS);
    if (!now.depth || !is_out_of_work(s))
        *known = (struct sp_endgame_bounds){.check = (uint32_t)(hash >> 32),
                                            .least = best.lead > now.least ? best.lead - lead : -UNBOUNDED,
                                            .most = best.lead < now.most ? best.lead - lead : UNBOUNDED,
                                            .depth = (int8_t)now.depth,
                                            .is_complete = !s->was_cut_short,
                                            .move = best.move};
    s->was_cut_short |= was_cut_short;
    return best;
}

/* Deepens the searches with each colour from `first` to `last` moving first, in step. */
static sp_zone_plan deepen(sp_endgame_memory *memory, const sp_endgame *endgame, const sp_points *zone,
                           int budget, sp_color first, sp_color last)
{
    search s = {.memory = memory,
                .tactics = endgame->tactics,
                .zone = zone,
                .work_limit = endgame->tactics->work + budget};
    for (int row = 0; row < SP_ROWS; row++)
        s.zone_hash = sp_mix(s.zone_hash + zone->rows[row]);
    sp_zone_plan plan = {0};
    for (int depth = 0; depth <= DEEPEST_CHOICE && !plan.is_complete && !(depth && is_out_of_work(&s));
         depth++) {
        sp_zone_plan deeper = {0};
        s.was_cut_short = false;
        for (sp_color color = first; color <= last; color++) {
            turn start = {.color = color, .depth = depth, .least = -UNBOUNDED, .most = UNBOUNDED};
            outcome best = best_play(&s, endgame, start);
            deeper.move[color] = best.move;
            deeper.stake += best.lead;
        }
        deeper.is_complete = !s.was_cut_short;
        /* The last depth's move is tried first, so an interrupted search can only have improved on it. */
        if (!depth || !is_out_of_work(&s) || (first == last && deeper.move[first]))
            plan = deeper;
    }
    return plan;
}

sp_zone_plan sp_plan_zone(sp_endgame_memory *memory, const sp_endgame *endgame, const sp_points *zone,
                          int budget)
{
    return deepen(memory, endgame, zone, budget, SP_BLACK, SP_WHITE);
}

sp_point sp_zone_move(sp_endgame_memory *memory, const sp_endgame *endgame, const sp_points *zone, int budget,
                      sp_color color)
{
    return deepen(memory, endgame, zone, budget, color, color).move[color];
}
