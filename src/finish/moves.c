#include "finish/moves.h"

enum { MOST_LIBERTIES_LISTED = 10 };

/* The liberties of the chain at `stone` that the opponent cannot fill from outside. */
static int inner_liberties(const sp_endgame *endgame, int stone)
{
    sp_point liberties[MOST_LIBERTIES_LISTED];
    int inner = 0;
    for (int i = sp_chain_liberties(liberties, MOST_LIBERTIES_LISTED, &endgame->tactics->board, stone); i--;)
        inner += !sp_points_has(&endgame->division.neutral, liberties[i]);
    return sp_min(inner, MOST_LIBERTIES_READ);
}

static void add_race_moves_of(sp_choices *out, const sp_endgame *endgame, sp_point stone)
{
    const sp_tactics_board *board = &endgame->tactics->board;
    sp_color color = board->board.at[stone];
    sp_points rivals = sp_points_and(sp_points_around(sp_chain_stones(board, stone)), endgame->division.dead);
    SP_EACH_POINT (rival, &rivals) {
        sp_point liberties[MOST_LIBERTIES_LISTED];
        for (int i = sp_chain_liberties(liberties, MOST_LIBERTIES_LISTED, board, rival); i--;) {
            int room = sp_room_at(board, liberties[i], color);
            if (room > 1)
                sp_choices_add(out, liberties[i], room - 8 * sp_liberties_at(board, rival));
        }
    }
}

/* Ranks the protection just played at `point`: one that leaves no other threat, then one that costs no point,
 * then one that captures or leaves room to spare. */
static int rank_protection(const sp_endgame *endgame, const sp_points *zone, sp_point point, sp_point victim,
                           bool has_captured)
{
    sp_tactics *tactics = endgame->tactics;
    bool is_free = sp_points_has(&endgame->division.neutral, point);
    if (is_free)
        sp_tactics_flag(&tactics->board, point, SP_GUARDED, true);
    bool is_enough = !sp_endgame_threat(endgame, zone, tactics->board.board.at[point]).move &&
                     !(is_free && sp_tactics_attack(tactics, point, endgame->reading).move);
    return 200 * is_enough + 100 * is_free + 10 * has_captured + 4 * inner_liberties(endgame, victim);
}

bool sp_list_protections(sp_choices *out, const sp_endgame *endgame, const sp_points *zone, sp_attack threat)
{
    sp_tactics_board *board = &endgame->tactics->board;
    sp_color color = board->board.at[threat.victim];
    sp_choices answers = {0};
    sp_add_answers(&answers, board, threat);
    out->count = 0;
    int trail_length = board->trail_length, captures = board->captures[color];
    for (int i = 0; i < answers.count; i++) {
        sp_point point = answers.items[i].point;
        /* A counter-threat in the opponent's territory only puts off the question. */
        if (sp_points_has(&endgame->division.enclosed[sp_opponent(color)], point) ||
            sp_tactics_retakes_ko(board, point, color) || !sp_tactics_play(board, point, color))
            continue;
        bool has_captured = board->captures[color] > captures;
        bool is_sacrifice =
            !has_captured && sp_liberties_at(board, point) == 1 && sp_chain_at(board, point)->size > 1;
        if (!is_sacrifice && !sp_tactics_attack(endgame->tactics, threat.victim, endgame->reading).move) {
            int rank = rank_protection(endgame, zone, point, threat.victim, has_captured);
            sp_choices_add(out, point, rank + answers.items[i].rank / 4);
        }
        sp_tactics_undo(board, trail_length);
    }
    if (out->count)
        return true;
    add_race_moves_of(out, endgame, threat.victim);
    return false;
}

void sp_list_preparations(sp_choices *out, const sp_endgame *endgame, const sp_points *zone, sp_color color)
{
    const sp_division *division = &endgame->division;
    sp_points neutral = sp_points_minus(sp_points_and(division->neutral, *zone), division->dead);
    int trail_length = endgame->tactics->board.trail_length;
    out->count = 0;
    SP_EACH_POINT (point, &neutral) {
        sp_endgame after;
        sp_choices moves;
        if (!sp_endgame_play(&after, endgame, point, sp_opponent(color)))
            continue;
        sp_attack threat = sp_endgame_threat(&after, zone, color);
        bool must_pay = threat.move && sp_list_protections(&moves, &after, zone, threat) &&
                        !sp_points_has(&division->neutral, moves.items[0].point);
        sp_tactics_undo(&endgame->tactics->board, trail_length);
        for (int i = 0; must_pay && i < moves.count; i++)
            if (sp_points_has(&division->enclosed[color], moves.items[i].point))
                sp_choices_add(out, moves.items[i].point, moves.items[i].rank);
    }
}

void sp_add_race_moves(sp_choices *moves, const sp_endgame *endgame, const sp_points *zone, sp_color color)
{
    const sp_tactics_board *board = &endgame->tactics->board;
    sp_points stones = sp_points_and(endgame->division.alive[color], *zone);
    SP_EACH_POINT (stone, &stones)
        if (board->name[stone] == stone && sp_chain_at(board, stone)->flags == SP_GUARDED &&
            sp_liberties_at(board, stone) <= WEAK_LIBERTIES)
            add_race_moves_of(moves, endgame, stone);
}

/* The chains beside some points, by colour. */
typedef struct contacts {
    sp_point last[SP_COLORS];
    bool are_several[SP_COLORS];
    sp_point fragile[SP_COLORS]; /* the one with the fewest liberties that is not sturdy */
} contacts;

static void add_contacts(contacts *found, const sp_tactics_board *board, sp_point point)
{
    SP_EACH_NEIGHBOR (neighbor, point) {
        sp_point name = board->name[neighbor];
        if (!name)
            continue;
        sp_color color = board->board.at[neighbor];
        found->are_several[color] |= found->last[color] && found->last[color] != name;
        found->last[color] = name;
        const sp_tactics_chain *chain = &board->chains[name];
        if (!(chain->flags & SP_STURDY) &&
            (!found->fragile[color] || chain->liberties < board->chains[found->fragile[color]].liberties))
            found->fragile[color] = name;
    }
}

/* Whether filling `gap` could join a fragile chain to another. */
static bool is_link(const sp_tactics_board *board, const sp_points *gap)
{
    contacts found = {0};
    SP_EACH_POINT (point, gap)
        add_contacts(&found, board, point);
    return (found.are_several[SP_BLACK] && found.fragile[SP_BLACK]) ||
           (found.are_several[SP_WHITE] && found.fragile[SP_WHITE]);
}

sp_points sp_dame(const sp_endgame *endgame, const sp_points *zone)
{
    sp_points unsettled = sp_points_or(sp_loose_points(&endgame->division), endgame->division.dead);
    sp_points rest = sp_points_and(endgame->division.neutral, *zone), dame = {{0}}, gap;
    while (sp_points_take_part(&gap, &rest))
        if (!sp_points_meet(gap, unsettled) && !is_link(&endgame->tactics->board, &gap))
            dame = sp_points_or(dame, gap);
    return dame;
}

/* How many more of the `open` points are nearer to Black's stones than to White's. */
static int nearness_lead(sp_points black, sp_points white, sp_points open)
{
    int lead = 0;
    for (int step = 0; step < 3 && sp_points_any(open); step++) {
        black = sp_points_and(sp_points_around(black), open);
        white = sp_points_and(sp_points_around(white), open);
        lead += sp_points_count(&black) - sp_points_count(&white);
        open = sp_points_minus(open, sp_points_or(black, white));
    }
    return lead;
}

/* How much ground changes hands according to who plays at `point`. */
static int ground_at_stake(const sp_division *division, sp_point point)
{
    sp_points stone = sp_points_of(point), open = sp_points_minus(division->neutral, stone);
    if (!sp_points_meet(sp_points_around(stone), open))
        return 0;
    const sp_points *alive = division->alive;
    return nearness_lead(sp_points_or(alive[SP_BLACK], stone), alive[SP_WHITE], open) -
           nearness_lead(alive[SP_BLACK], sp_points_or(alive[SP_WHITE], stone), open);
}

/* How many liberties of the chain at `stone` are neutral points that touch another chain of its colour. */
static int links_left(const sp_endgame *endgame, sp_point stone)
{
    const sp_tactics_board *board = &endgame->tactics->board;
    sp_point liberties[MOST_LIBERTIES_LISTED];
    int links = 0;
    for (int i = sp_chain_liberties(liberties, MOST_LIBERTIES_LISTED, board, stone); i--;) {
        contacts found = {0};
        if (sp_points_has(&endgame->division.neutral, liberties[i]))
            add_contacts(&found, board, liberties[i]);
        links += found.are_several[board->board.at[stone]];
    }
    return links;
}

/* How much `point` matters to the chains beside it: as a link, or as one of the enemy's few liberties. */
static int tension_at(const sp_endgame *endgame, sp_point point, sp_color color)
{
    const sp_tactics_board *board = &endgame->tactics->board;
    contacts found = {0};
    add_contacts(&found, board, point);
    int tension = 0;
    SP_EACH_COLOR (side) {
        sp_point stone = found.fragile[side];
        if (!stone)
            continue;
        int weakness =
            sp_max(0, 4 - inner_liberties(endgame, stone)) + sp_max(0, 5 - board->chains[stone].liberties);
        if (found.are_several[side])
            tension += weakness * (links_left(endgame, stone) == 1 ? 12 : 3);
        else if (side != color)
            tension += weakness;
        tension += 40 * sp_points_has(&endgame->division.dead, stone);
    }
    return tension;
}

void sp_list_border_moves(sp_choices *out, const sp_endgame *endgame, const sp_points *zone,
                          const sp_points *dame, sp_color color)
{
    const sp_division *division = &endgame->division;
    sp_points neutral = sp_points_and(division->neutral, *zone);
    sp_points by_enemy = sp_points_and(sp_points_around(division->alive[sp_opponent(color)]), neutral);
    sp_points by_friend = sp_points_and(sp_points_around(division->alive[color]), neutral);
    /* Play stays where the two sides meet: no invasions, and no moves behind one's own lines. */
    sp_points points =
        sp_points_or(sp_points_and(by_enemy, sp_points_or(by_friend, sp_points_around(by_friend))),
                     sp_points_and(by_friend, sp_points_around(by_enemy)));
    if (!sp_points_any(points))
        points = sp_points_and(by_friend, sp_points_around(sp_points_minus(neutral, by_friend)));
    points = sp_points_minus(points, division->dead);
    out->count = 0;
    SP_EACH_POINT (point, &points) {
        int rank = tension_at(endgame, point, color);
        if (sp_points_has(dame, point))
            rank -= 1000;
        else
            rank += 10 * (ground_at_stake(division, point) +
                          sp_points_has(&by_enemy, point) * (1 + sp_points_has(&by_friend, point)));
        sp_choices_add(out, point, rank);
        endgame->tactics->work += RANKING_WORK;
    }
}
