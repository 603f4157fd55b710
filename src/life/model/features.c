/* The model's inputs. Each feature is a small number, and has its own range of ids. The weights are trained
 * on exactly these ids, so any change here needs a new model. */
#include <assert.h>
#include <string.h>

#include "base/numbers.h"
#include "life/model/survey.h"
#include "rules/points.h"

/* Where each kind of view's ids start. */
enum { PROVED_IDS = 1, DRAGON_IDS = 3, CHAIN_IDS = 5, POINT_IDS = 544 };

enum { BUCKETS = 14 };

typedef struct writer {
    uint16_t *next;
    int first_free_id;
} writer;

/* Adds a feature that has `choices` values; larger ones count as the last. */
static void put(writer *out, int value, int choices)
{
    *out->next++ = (uint16_t)(out->first_free_id + sp_min(value, choices - 1));
    out->first_free_id += choices;
}

/* Exact up to 8, which covers every dead eye shape, and coarse beyond. */
static int bucket(int count)
{
    return count <= 8 ? count : 9 + (count > 11) + (count > 16) + (count > 26) + (count > 50);
}

static int from_edge(int coordinate, int size)
{
    return sp_min(coordinate, size - 1 - coordinate);
}

static int place_on_board(const sp_board *board, sp_point point)
{
    int x = sp_min(from_edge(sp_point_x(point), board->width), 3);
    int y = sp_min(from_edge(sp_point_y(point), board->height), 3);
    return sp_min(x, y) * 4 + sp_max(x, y);
}

static void put_enclosure(writer *out, sp_enclosure enclosure)
{
    put(out, bucket(enclosure.size) * 4 + sp_min(enclosure.interior, 3), BUCKETS * 4);
    put(out, bucket(enclosure.empty) * 3 + sp_min(enclosure.size - enclosure.empty, 2), BUCKETS * 3);
}

void sp_proved_features(uint16_t views[2][SP_VIEW_FEATURES])
{
    memset(views, 0, 2 * sizeof *views);
    views[0][0] = PROVED_IDS;
    views[1][0] = PROVED_IDS + 1;
}

/* What its liberties are worth to a chain. */
typedef struct breathing {
    int after_extending; /* the most liberties that one more stone gives it */
    int approachable;    /* where the opponent can play without being in atari */
    int closed;          /* where the opponent cannot play at all */
    int shared;          /* where either side would be in atari: the mark of a seki */
    int private_eyes;    /* in small spaces that only its colour borders */
} breathing;

static breathing breathing_of(const sp_survey *survey, const sp_chain_facts *chain)
{
    breathing found = {0};
    sp_points surveyed = sp_points_and(chain->liberties, survey->wanted);
    SP_EACH_POINT (liberty, &surveyed) {
        int own = survey->placings[chain->color][liberty].liberties;
        int theirs = survey->placings[sp_opponent(chain->color)][liberty].liberties;
        found.after_extending = sp_max(found.after_extending, own);
        found.approachable += theirs > 1;
        found.closed += theirs == 0;
        found.shared += theirs == 1 && own == 1;
        found.private_eyes += survey->enclosures[chain->color][liberty].size <= SP_LARGEST_EYE;
    }
    return found;
}

/* A dragon is described like a chain. Leaves the last feature of each view free. */
void sp_chain_features(uint16_t views[2][SP_VIEW_FEATURES], const sp_survey *survey,
                       const sp_chain_facts *chain)
{
    memset(views, 0, 2 * sizeof *views);
    int place = 15, capturable = 0, weakest_enemy = 7;
    SP_EACH_POINT (stone, &chain->stones)
        place = sp_min(place, place_on_board(survey->board, stone));
    sp_color opponent = sp_opponent(chain->color);
    sp_points enemies = sp_points_and(sp_points_around(chain->stones), survey->stones[opponent]);
    SP_EACH_POINT (stone, &enemies) {
        const sp_chain_facts *enemy = &survey->chains[survey->chain_at[stone]];
        weakest_enemy = sp_min(weakest_enemy, enemy->liberty_count);
        capturable = sp_max(capturable, enemy->liberty_count == 1 ? enemy->size : 0);
    }
    breathing breath = breathing_of(survey, chain);
    int ladders = 2 * sp_points_meet(chain->stones, survey->ladders.caught) +
                  sp_points_meet(enemies, survey->ladders.caught);
    sp_points room = sp_points_minus(
        sp_points_and(sp_points_around(chain->liberties), survey->stones[SP_EMPTY]), chain->liberties);

    writer out = {views[0], CHAIN_IDS};
    put(&out, bucket(chain->size), BUCKETS);
    put(&out, bucket(chain->liberty_count), BUCKETS);
    put(&out, sp_shape_of(&chain->stones, chain->size), SP_SHAPES);
    put(&out, place, 16);
    put(&out, capturable, 8);
    put(&out, breath.after_extending, 10);
    put(&out, breath.closed, 4);
    put(&out, breath.private_eyes, 10);
    put(&out, breath.shared, 4);
    const sp_dragon *dragon = &survey->dragons[survey->chains[survey->chain_at[chain->first]].dragon];
    put(&out, sp_min(dragon->eye_spaces, 3) * BUCKETS + bucket(dragon->eye_points), 4 * BUCKETS);
    put(&out, bucket(dragon->whole.liberty_count), BUCKETS);
    put(&out, ladders * 3 + sp_min(chain->liberty_count - 1, 2), 12);
    out.next = views[1];
    put(&out, sp_min(dragon->eye_spaces, 3) * BUCKETS + bucket(dragon->eye_points), 4 * BUCKETS);
    put(&out, bucket(dragon->whole.size), BUCKETS);
    sp_points surveyed = sp_points_and(chain->stones, survey->wanted);
    put_enclosure(&out, survey->enclosures[opponent][sp_points_first(&surveyed)]);
    put(&out, breath.approachable, 8);
    put(&out, weakest_enemy, 8);
    put(&out, sp_min(chain->liberty_count, 6) * 4 + sp_min(breath.shared, 3), 28);
    put(&out, sp_shape_of(&chain->stones, chain->size), SP_SHAPES);
    put(&out, ladders * 3 + sp_min(chain->liberty_count - 1, 2), 12);
    put(&out, bucket(sp_points_count(&room)), BUCKETS);
    put(&out, sp_min(chain->liberty_count, 20) / 2 * 3 + sp_min(breath.private_eyes, 2), 33);
    assert(out.first_free_id <= POINT_IDS);
}

void sp_dragon_features(uint16_t views[2][SP_VIEW_FEATURES], const sp_survey *survey, const sp_dragon *dragon)
{
    sp_chain_features(views, survey, &dragon->whole);
    views[0][SP_VIEW_FEATURES - 1] = DRAGON_IDS;
    views[1][SP_VIEW_FEATURES - 1] = DRAGON_IDS + 1;
}

/* 0 for empty, 1 for `color`, 2 for the opponent and 3 for the edge. */
static int relative(const sp_board *board, int point, sp_color color)
{
    static const uint8_t SEEN_BY[SP_COLORS][4] = {[SP_BLACK] = {0, 1, 2, 3}, [SP_WHITE] = {0, 2, 1, 3}};
    return SEEN_BY[color][board->at[point]];
}

/* The four corners around a point, each a diagonal and the two sides next to it, share one range of ids. */
static void put_corners(writer *out, const sp_board *board, sp_point point, sp_color color)
{
    enum { CORNER_KINDS = 64 };
    for (int corner = 0; corner < 4; corner++) {
        int across = corner & 1 ? 1 : -1, down = corner & 2 ? SP_STRIDE : -SP_STRIDE;
        int a = relative(board, point + across, color), b = relative(board, point + down, color);
        writer same_range = *out;
        put(&same_range, sp_min(a, b) * 16 + sp_max(a, b) * 4 + relative(board, point + across + down, color),
            CORNER_KINDS);
        out->next++;
    }
    out->first_free_id += CORNER_KINDS;
}

void sp_point_features(uint16_t view[SP_VIEW_FEATURES], const sp_survey *survey, sp_point point,
                       sp_color color)
{
    const sp_board *board = survey->board;
    sp_color opponent = sp_opponent(color);
    sp_placing own = survey->placings[color][point], theirs = survey->placings[opponent][point];
    int enemy_diagonals = 0, walls = 0;
    for (int side = 0; side < 4; side++) {
        enemy_diagonals += board->at[point + SP_DIAGONALS[side]] == opponent;
        walls += (board->at[point + SP_SIDES[side]] & color) != 0; /* the edge has both colours' bits */
    }
    int place = place_on_board(board, point);

    writer out = {view, POINT_IDS};
    put_corners(&out, board, point, color);
    put(&out, (sp_min(own.liberties, 7) * 4 + sp_min(own.captured, 3)) * 3 + sp_min(theirs.liberties, 2), 96);
    put(&out, own.shape * 2 + (theirs.liberties <= 1), SP_SHAPES * 2);
    put(&out, place * 5 + walls, 80);
    put(&out, (sp_min(enemy_diagonals, 2) * 2 + (place < 4)) * 5 + walls, 30);
    put_enclosure(&out, survey->enclosures[color][point]);
    put(&out, bucket(survey->enclosures[SP_EMPTY][point].size) * 2 + !survey->distances[opponent][point],
        BUCKETS * 2);
    put(&out, survey->distances[color][point] * SP_FAR + survey->distances[opponent][point], SP_FAR * SP_FAR);
    int ladders = 2 * sp_points_has(&survey->ladders.starts[color], point) +
                  sp_points_has(&survey->ladders.starts[opponent], point);
    put(&out, (ladders * 5 + sp_min(own.liberties, 4)) * 5 + sp_min(theirs.liberties, 4), 100);
    assert(out.first_free_id <= SP_FEATURE_IDS && out.next == view + SP_VIEW_FEATURES);
}
