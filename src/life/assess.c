#include "life/benson.h"
#include "rules/points.h"
#include "shinpan/life.h"

bool sp_life_assess(sp_assessment *out, sp_arena *arena, const sp_board *board, const sp_rules *rules,
                    sp_error *err)
{
    (void)rules;
    *out = (sp_assessment){0};
    SP_EACH_COLOR (color) {
        sp_points rest = sp_board_points(board, color), chain;
        sp_points alive = sp_benson(board, color).alive, lost = sp_benson(board, sp_opponent(color)).secured;
        out->dead = sp_points_or(out->dead, sp_points_and(rest, lost));
        while (sp_points_take_part(&chain, &rest)) {
            if (!(out->groups = sp_arena_grow(arena, out->groups, out->group_count, sizeof(sp_group))))
                return sp_fail_memory(err);
            bool dead = sp_points_meet(chain, lost), proved = dead || sp_points_meet(chain, alive);
            out->groups[out->group_count++] =
                (sp_group){chain, color, dead ? SP_DEAD : SP_ALIVE, proved ? SP_BY_PROOF : SP_BY_MODEL,
                           proved ? 100 : 50};
        }
    }
    return true;
}

const char *sp_model_version(void)
{
    return "none";
}
