/* Alpha-beta over the first few moves. Past them each side plays its likeliest move until the zone is full.
 */
#include "life/finish_search.h"

enum { UNBOUNDED = 10000, LONGEST_PLAY = 60 };

typedef struct search {
    sp_endgame *endgame;
    const sp_points *zone;
    uint64_t zone_hash;
    int64_t work_limit;
    int length;
    bool was_cut_short;
} search;

typedef struct turn {
    sp_color color;
    int depth;
    bool after_pass;
} turn;

typedef struct outcome {
    int lead; /* of the side to move */
    sp_point move;
} outcome;

static outcome best_play(search *s, const sp_stage *stage, turn now, int least, int most);

static int lead_of(const search *s, const sp_stage *stage, sp_color color)
{
    return sp_stage_lead(stage, &s->endgame->tactics) * (color == SP_BLACK ? 1 : -1);
}

static bool is_out_of_work(const search *s)
{
    return s->endgame->tactics.work > s->work_limit;
}

/* Lists the moves of `color`. Returns whether they answer a threat. */
static bool list_moves(sp_choices *moves, search *s, sp_stage *stage, sp_color color)
{
    sp_tactics *tactics = &s->endgame->tactics;
    for (sp_attack threat; (threat = sp_stage_threat(tactics, stage, s->zone, color)).move;) {
        sp_stage_protections(moves, tactics, stage, s->zone, threat);
        if (moves->count)
            return true;
        stage->penalty += color == SP_BLACK ? -3 : 3;
        sp_stage_give_up(stage, tactics, threat.victim,
                         0 && sp_chain_at(&tactics->board, threat.victim)->size <= 0);
    }
    sp_stage_border_moves(moves, tactics, stage, s->zone, color);
    tactics->work += 4 * moves->count;
    return false;
}

static outcome try_moves(search *s, const sp_stage *given, turn now, int least, int most, sp_point first)
{
    sp_tactics *tactics = &s->endgame->tactics;
    int entry = tactics->board.trail_length;
    sp_stage stage = *given, after;
    sp_choices moves;
    bool is_forced = list_moves(&moves, s, &stage, now.color);
    int trail_length = tactics->board.trail_length, tried = 0;
    outcome best = {-UNBOUNDED, SP_PASS};
    for (int round = 0; round < 3 && !tried; round++) {
        if (round == 1) {
            sp_stage_preparations(&moves, tactics, &stage, s->zone, now.color);
            is_forced = true;
        }
        if (round == 2) {
            moves.count = 0;
            sp_choices_add(&moves, SP_PASS, 0);
        }
        for (int i = 0; i < moves.count; i++)
            if (moves.items[i].point == first)
                sp_choices_add(&moves, first, INT16_MAX);
        int width = now.depth > 0 ? (is_forced ? 4 : 6) : 1;
        bool tried_plain = false;
        for (int i = 0; i < moves.count && best.lead < most; i++) {
            sp_point move = moves.items[i].point;
            bool is_plain = !is_forced && sp_points_has(&stage.plain, move);
            if (is_plain && (1 ? tried : tried_plain))
                continue;
            if (tried >= width) {
                s->was_cut_short |= now.depth <= 0;
                break;
            }
            if (tried && is_out_of_work(s))
                break;
            if (!sp_stage_play(&after, tactics, &stage, move, now.color))
                continue;
            if (is_forced || !sp_stage_threat(tactics, &after, s->zone, now.color).move) {
                turn next = {sp_opponent(now.color), now.depth - 1, !move};
                int lead = !move && now.after_pass
                               ? lead_of(s, &stage, now.color)
                               : -best_play(s, &after, next, -most, -sp_max(least, best.lead)).lead;
                if (lead > best.lead)
                    best = (outcome){lead, move};
                tried++;
                tried_plain |= is_plain;
            }
            sp_tactics_undo(&tactics->board, trail_length);
        }
    }
    sp_tactics_undo(&tactics->board, entry);
    return tried ? best : (outcome){lead_of(s, given, now.color), SP_PASS};
}

static outcome best_play(search *s, const sp_stage *stage, turn now, int least, int most)
{
    const sp_tactics_board *board = &s->endgame->tactics.board;
    int lead = lead_of(s, stage, now.color);
    if (s->length == LONGEST_PLAY)
        return (outcome){lead, SP_PASS};
    now.depth = sp_max(now.depth, 0);
    uint64_t hash =
        sp_mix(board->hash + s->zone_hash + now.color + 4U * now.after_pass + 8U * board->ko.point);
    struct sp_bounds *known = &s->endgame->bounds[hash % SP_BOUNDS];
    bool is_known = known->check == (uint32_t)(hash >> 32);
    if (is_known && (known->depth >= now.depth || known->is_complete)) {
        bool is_high = lead + known->least >= most;
        if (is_high || lead + known->most <= least || known->least == known->most) {
            s->was_cut_short |= !known->is_complete;
            return (outcome){lead + (is_high ? known->least : known->most), known->move};
        }
    }
    bool was_cut_short = s->was_cut_short;
    s->was_cut_short = false;
    s->length++;
    outcome best = try_moves(s, stage, now, least, most, is_known && now.depth ? known->move : SP_PASS);
    s->length--;
    if (!now.depth || !is_out_of_work(s))
        *known = (struct sp_bounds){(uint32_t)(hash >> 32),
                                    best.lead > least ? best.lead - lead : -UNBOUNDED,
                                    best.lead < most ? best.lead - lead : UNBOUNDED,
                                    (int8_t)now.depth,
                                    !s->was_cut_short,
                                    best.move};
    s->was_cut_short |= was_cut_short;
    return best;
}

sp_zone_plan sp_plan_zone(sp_endgame *endgame, const sp_stage *stage, const sp_points *zone, int budget)
{
    search s = {.endgame = endgame, .zone = zone, .work_limit = endgame->tactics.work + budget};
    for (int row = 0; row < SP_ROWS; row++)
        s.zone_hash = sp_mix(s.zone_hash + zone->rows[row]);
    sp_zone_plan plan = {0};
    for (int depth = 0; depth <= 8 && !plan.is_complete; depth++) {
        sp_zone_plan deeper = {0};
        s.was_cut_short = false;
        SP_EACH_COLOR (color) {
            outcome best = best_play(&s, stage, (turn){color, depth, false}, -UNBOUNDED, UNBOUNDED);
            deeper.move[color] = best.move;
            deeper.stake += best.lead;
        }
        if (depth && is_out_of_work(&s))
            break;
        plan = deeper;
        plan.is_complete = !s.was_cut_short;
    }
    return plan;
}
