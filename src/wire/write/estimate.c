#include "wire/write/estimate.h"

#include <math.h>

#include "wire/values.h"
#include "wire/write/verdicts.h"
#include "json/put.h"

static void put_ownership(sp_buf *out, const sp_estimate *estimate, const sp_board *board)
{
    sp_put_array(out, "ownership");
    for (int y = 0; y < board->height; y++) {
        sp_put_array(out, NULL);
        for (int x = 0; x < board->width; x++)
            sp_put_int(out, NULL, estimate->ownership[sp_point_at(x, y)]);
        sp_put_array_end(out);
    }
    sp_put_array_end(out);
}

void sp_put_estimate(sp_buf *out, const char *key, const sp_estimate *estimate)
{
    const sp_state *state = estimate->replay.state;
    sp_put_object(out, key);
    sp_put_string(out, "note",
                  estimate->is_counted ? "The game is over, so this is its count."
                                       : "This is an estimate, not a result.");
    sp_put_fraction(out, "lead", llround(estimate->lead * 10), 10);
    sp_put_fraction(out, "black_wins", llround(estimate->black_wins * 1000), 1000);
    sp_put_bool(out, "counted", estimate->is_counted);
    put_ownership(out, estimate, state->board);
    sp_put_points(out, "dead", state->board, &estimate->dead);
    sp_put_object(out, "position");
    sp_put_position_members(out, state, &estimate->replay.forbidden);
    sp_put_object_end(out);
    sp_put_terms_members(out, state->terms);
    sp_put_warnings(out, "warnings", state->board, &estimate->replay.warnings);
    sp_put_string(out, "model", sp_model_version());
    sp_put_object_end(out);
}
