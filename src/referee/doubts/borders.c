/* Ground that nobody encloses: behind a gap in a wall, or all over the board of an unfinished game. */
#include "referee/doubts/doubts.h"

#include "life/model/outlook.h"

/* Members, and the points beside or diagonal to them. */
static sp_points near(sp_points set)
{
    return sp_points_or(set, sp_points_or(sp_points_around(set), sp_points_diagonal(set)));
}

/* The neutral points that do not lie between living stones of both colours, as ordinary ones do. */
static sp_points unenclosed_points(const sp_division *division)
{
    return sp_points_minus(division->neutral,
                           sp_points_and(near(division->alive[SP_BLACK]), near(division->alive[SP_WHITE])));
}

typedef struct gap {
    sp_color color;
    sp_points stones; /* that would close it */
    sp_points behind; /* what they would enclose */
    int worth;
} gap;

static void try_closing(gap *best, const sp_division *division, sp_points region, sp_color color,
                        sp_points stones)
{
    sp_points rest = sp_points_minus(region, stones);
    sp_points behind =
        sp_points_minus(rest, sp_points_flood(sp_points_around(division->alive[sp_opponent(color)]), rest));
    int worth = sp_points_count(&behind) - sp_points_count(&stones);
    /* A stone in line with the wall is likelier than one that juts out for a point more. */
    worth += worth > 0 && sp_points_meet(sp_points_around(stones), division->alive[color]) ? 2 : 0;
    if (worth > best->worth && sp_points_meet(sp_points_around(behind), division->alive[color]))
        *best = (gap){color, stones, behind, worth};
}

/* The few stones that would make most of `region` one side's: a single one anywhere along its wall, or one on
 * each point that the other side touches.
 *
 *     . . . X O .
 *     . . . X O .      A black stone at g encloses the left side.
 *     . . . g O . */
static void find_gap(gap *best, const sp_division *division, sp_points region)
{
    SP_EACH_COLOR (color) {
        sp_points contacts = sp_points_and(region, sp_points_around(division->alive[sp_opponent(color)]));
        sp_points along_wall =
            sp_points_minus(sp_points_and(region, near(division->alive[color])), division->dead);
        sp_points singles = sp_points_and(along_wall, near(contacts));
        SP_EACH_POINT (point, &singles)
            try_closing(best, division, region, color, sp_points_of(point));
        if (sp_points_count(&contacts) <= WIDEST_GAP && !sp_points_any(sp_points_minus(contacts, along_wall)))
            try_closing(best, division, region, color, contacts);
    }
}

static void close_gap(sp_ending *ending, const gap *found)
{
    SP_EACH_POINT (point, &found->stones)
        ending->board.at[point] = (uint8_t)found->color;
    sp_points joined = sp_board_chains(&ending->board, &found->stones);
    ending->dead = sp_points_minus(ending->dead, joined);
}

static bool doubt_gap(sp_doubter *doubter, const gap *found)
{
    const sp_score *score = doubter->score;
    sp_ending ending = score->ending;
    close_gap(&ending, found);
    sp_sentence where = sp_points_phrase(&ending.board, &found->stones);
    const char *owner = sp_color_title(found->color);
    sp_doubt doubt = {SP_DOUBT_OPEN_BORDER, .points = found->stones,
                      .result = sp_ending_result(&ending, score->replay.state->terms)};
    sp_points open = sp_points_or(found->stones, found->behind);
    if (found->color == sp_trailing_side(score))
        doubter->granted = sp_points_or(doubter->granted, open);
    return SP_WARN(doubter, "open_border", &open,
                   "%s's border is open at %s, so these points count for nobody", owner, where.text) &&
           (doubter->marks->is_final ||
            SP_DOUBT(
                doubter, doubt,
                "%s's border is open at %s. Closing it would enclose %d points that now count for nobody.",
                owner, where.text, sp_points_count(&found->behind)));
}

static bool doubt_unenclosed(sp_doubter *doubter, sp_points points)
{
    const sp_score *score = doubter->score;
    if (!sp_points_any(points))
        return true;
    sp_doubt doubt = {SP_DOUBT_OPEN_BORDER, .points = points,
                      .result = sp_result_if_gaining(score, score->result, 2 * sp_points_count(&points))};
    sp_sentence where = sp_places_phrase(&score->ending.board, points);
    doubter->granted = sp_points_or(doubter->granted, points);
    return SP_WARN(doubter, "open_border", &points,
                   "a border is open near %s, so these points count for nobody", where.text) &&
           (doubter->marks->is_final ||
            SP_DOUBT(
                doubter, doubt,
                "A border is open near %s. %s might yet take the points there, which now count for nobody.",
                where.text, sp_color_title(sp_trailing_side(score))));
}

/* Territory so loosely held that its owner could not keep it even by starting. Where the dead stones are not
 * the model's own, it is all that is far from any living stone. */
static sp_points loose_territory(const sp_division *division, const sp_assessment *assessment)
{
    sp_points loose = {{0}};
    SP_EACH_COLOR (color) {
        sp_points empty = sp_points_minus(division->enclosed[color], division->dead);
        if (!assessment) {
            loose = sp_points_or(loose, sp_points_minus(empty, near(near(near(division->alive[color])))));
            continue;
        }
        SP_EACH_POINT (point, &empty)
            if ((color == SP_BLACK ? 1 : -1) * assessment->outlook->if_first[color].ownership[point] <
                SETTLED_OWNERSHIP)
                sp_points_add(&loose, point);
    }
    return loose;
}

static bool doubt_unfinished(sp_doubter *doubter, sp_points unsettled)
{
    sp_score *score = doubter->score;
    score->open = sp_points_or(score->open, unsettled);
    score->abandoned = !doubter->marks->is_final;
    if (!score->abandoned)
        return SP_WARN(doubter, "unfinished_game", &score->open,
                       "the players ended the game while much of the board was open");
    return SP_WARN(doubter, "unfinished_game", &score->open,
                   "play stopped while much of the board was open, so this count is not a result") &&
           SP_DOUBT(doubter, ((sp_doubt){SP_DOUBT_UNFINISHED, .points = score->open}),
                    "Play stopped while much of the board was open, so this count is not a result.");
}

/* Finds the gaps of `ending` one after another, and leaves `division` as it would be with them closed. */
static int close_gaps(gap gaps[MOST_GAPS], sp_division *division, sp_ending ending)
{
    int count = 0;
    for (; count < MOST_GAPS; count++) {
        sp_points rest = sp_points_flood(unenclosed_points(division), division->neutral), region;
        gaps[count] = (gap){0};
        while (sp_points_take_part(&region, &rest))
            find_gap(&gaps[count], division, region);
        if (!gaps[count].worth)
            break;
        close_gap(&ending, &gaps[count]);
        sp_divide(division, &ending.board, &ending.dead);
    }
    return count;
}

bool sp_doubt_borders(sp_doubter *doubter)
{
    sp_score *score = doubter->score;
    const sp_board *board = &score->ending.board;
    sp_division division;
    sp_divide(&division, board, &score->ending.dead);
    score->open = sp_points_or(score->open, unenclosed_points(&division));
    gap gaps[MOST_GAPS];
    int count = close_gaps(gaps, &division, score->ending);
    sp_points unenclosed = unenclosed_points(&division);
    sp_points unsettled = sp_points_or(
        unenclosed,
        loose_territory(&division, score->dead_source == SP_DEAD_DETECTED ? score->assessment : NULL));
    /* However much lies behind it, one missing stone does not leave a game in its middle. */
    if (count == 1 && sp_points_count(&gaps[0].stones) == 1 && !sp_points_any(unenclosed)) {
        unsettled = sp_points_minus(unsettled, gaps[0].behind);
        score->swing = score->abandoned ? 0 : score->swing;
        score->abandoned = false;
    }
    if (score->abandoned || sp_points_count(&unsettled) * ABANDONED_SHARE > board->width * board->height)
        return doubt_unfinished(doubter, unsettled);
    for (int i = 0; i < count; i++)
        if (!doubt_gap(doubter, &gaps[i]))
            return false;
    return doubt_unenclosed(doubter, unenclosed);
}
