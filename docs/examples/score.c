/* Scores the record on standard input.
 *
 *     cc score.c $(pkg-config --cflags --libs shinpan) -o score && ./score < game.sgf
 */
#include <stdio.h>

#include <shinpan/shinpan.h>

static bool print_score(sp_arena *arena, sp_text file, sp_error *err)
{
    sp_query query = {0}; /* the record's own marks say which stones are dead, or else they are detected */
    sp_score score;
    if (!sp_record_read(&query.record, arena, (sp_source){.bytes = file, .first_line = 1}, NULL, err) ||
        !sp_referee_score(&score, arena, &query, err))
        return false;

    printf("%s%s\n", sp_result_name(score.result).text, score.certain ? "" : " (not certain)");
    printf("by area %s, by territory %s\n", sp_result_name(score.counts.area.result).text,
           sp_result_name(score.counts.territory.result).text);
    printf("dead:");
    SP_EACH_POINT (point, &score.dead)
        printf(" %s", sp_point_name(score.replay.state->board, point).text);
    printf("\n");
    return true;
}

int main(void)
{
    static char file[SP_MAX_BODY + 1]; /* one byte more, so that too long a record is refused and not cut */
    size_t length = fread(file, 1, sizeof file, stdin);

    sp_error err;
    sp_arena *arena = sp_arena_new(SP_ARENA_LIMIT);
    bool scored = arena ? print_score(arena, (sp_text){file, length}, &err) : sp_fail_memory(&err);
    sp_arena_free(arena);
    if (!scored)
        fprintf(stderr, "%s\n", err.message);
    return scored ? 0 : 1;
}
