/* Each use of the library on one thread, on each size of board and on the longest game. */
#include <malloc.h>

#include "bench/bench.h"
#include "shinpan/shinpan.h"
#include "wire/read/query.h"

enum { MOST_ROUNDS = 15 };
static const double ROUND_SECONDS = 0.02, WORK_SECONDS = 0.3;

typedef struct game {
    sp_query query; /* with its dead stones given, and not to be finished */
    sp_score score;
} game;

typedef struct sample {
    const char *kind, *title;
    game *games;
    size_t count, moves;
} sample;

typedef void work(const game *played);

static sp_arena *kept, *arena;
static sp_buf output;
static sp_error err;

static void replay(const game *played)
{
    const sp_state *state = played->score.replay.state;
    sp_terms terms = *state->terms;
    terms.rules.ko = SP_KO_POSITIONAL;
    sp_game *fresh;
    sp_judgement judgement;
    bench_require(sp_game_new(&fresh, arena, &terms, (size_t)state->move_count, &err), &err);
    for (int i = 0; i < state->move_count; i++) {
        bench_require(sp_game_play(&judgement, fresh, state->moves[i], &err), &err);
        if (judgement.legality != SP_LEGAL) /* a real game under simple ko may repeat a board */
            bench_require(sp_game_force(fresh, state->moves[i], &err), &err);
    }
}

static void count_both(const game *played)
{
    sp_counts counts;
    sp_count_both(&counts, &played->score.ending, played->score.replay.state->terms);
}

static void validate(const game *played)
{
    sp_validation validation;
    bench_require(sp_referee_validate(&validation, arena, &played->query, &err), &err);
}

static void score_query(const sp_query *query)
{
    sp_score score;
    bench_require(sp_referee_score(&score, arena, query, &err), &err);
}

static void score(const game *played)
{
    score_query(&played->query);
}

static void detect(const game *played)
{
    score_query(&(sp_query){played->query.record, SP_DEAD_DETECTED, .finish = SP_NO});
}

static void finish(const game *played)
{
    sp_query query = {played->query.record, SP_DEAD_DETECTED, .finish = SP_YES};
    while (query.record.move_count && query.record.moves[query.record.move_count - 1].point == SP_PASS)
        query.record.move_count--;
    score_query(&query);
}

static void adjudicate(const game *played)
{
    sp_case question = {.query = {played->query.record, SP_DEAD_DETECTED, .finish = SP_NO}};
    sp_ruling ruling;
    bench_require(sp_referee_adjudicate(&ruling, arena, &question, &err), &err);
}

static void write_report(const game *played, sp_report_format format)
{
    sp_report report = {.score = &played->score, .record = &played->query.record};
    sp_buf_truncate(&output, 0);
    bench_require(sp_report_write(&output, &report, format, &err), &err);
}

static void write_sgf(const game *played)
{
    write_report(played, SP_REPORT_SGF);
}

static void write_svg(const game *played)
{
    write_report(played, SP_REPORT_SVG);
}

static void add_game(sample *games, sp_query query)
{
    games->games = sp_arena_grow(kept, games->games, games->count, sizeof(game));
    bench_require(games->games || sp_fail_memory(&err), &err);
    game *added = &games->games[games->count++];
    query.finish = SP_NO;
    added->query = query;
    bench_require(sp_referee_score(&added->score, kept, &query, &err), &err);
    games->moves += query.record.move_count;
}

static void load(sample *games)
{
    FILE *file = bench_open_games(games->kind);
    char *line = NULL;
    for (size_t room = 0; getline(&line, &room, file) > 0;) {
        sp_query query;
        sp_fields fields;
        sp_input input = {.body = sp_text_of(sp_arena_copy(kept, sp_text_of(line))), .first_line = 1};
        bench_require(sp_query_read(&query, &fields, kept, &input, NULL, &err), &err);
        add_game(games, query);
    }
    free(line);
    fclose(file);
}

static int by_size(const void *one, const void *other)
{
    return (*(const double *)one > *(const double *)other) - (*(const double *)one < *(const double *)other);
}

/* A round takes every game at least once, so that the processor cannot learn the branches of a few. */
static double round_seconds_a_game(work *timed, const sample *games)
{
    size_t done = 0;
    double start = cpu_seconds();
    for (; !done || cpu_seconds() - start < ROUND_SECONDS; done += games->count) {
        for (size_t i = 0; i < games->count; i++) {
            timed(&games->games[i]);
            sp_arena_reset(arena);
        }
    }
    return (cpu_seconds() - start) / (double)done;
}

/* The median of the rounds. */
static double seconds_a_game(work *timed, const sample *games)
{
    double rounds[MOST_ROUNDS], start = cpu_seconds();
    size_t count = 0;
    do
        rounds[count++] = round_seconds_a_game(timed, games);
    while (count < MOST_ROUNDS && cpu_seconds() - start < WORK_SECONDS);
    qsort(rounds, count, sizeof *rounds, by_size);
    return rounds[count / 2];
}

static const struct timing {
    const char *name;
    work *timed;
    const char *unit;
    double units_a_second, target; /* the target is for 19x19 */
} TIMINGS[] = {
    {"Replay with positional superko", replay, "ns a move", 1e9, 29},
    {"Both counts, with seki", count_both, "µs", 1e6, 20},
    {"Validate", validate, "µs", 1e6, 0},
    {"Score, dead stones given", score, "µs", 1e6, 0},
    {"Score, dead stones detected", detect, "µs", 1e6, 0},
    /* These games were played out, so this says little of a record that stops before the neutral points. */
    {"Score without the last passes", finish, "µs", 1e6, 0},
    {"Adjudicate, with no claims", adjudicate, "µs", 1e6, 0},
    {"Write the score as SGF", write_sgf, "µs", 1e6, 0},
    {"Write the score as SVG", write_svg, "µs", 1e6, 0},
};

static void time_work(const struct timing *timing, const sample *games)
{
    char name[96];
    snprintf(name, sizeof name, "%s, %s", timing->name, games->title);
    double figure = seconds_a_game(timing->timed, games) * timing->units_a_second;
    if (timing->timed == replay)
        figure *= (double)games->count / (double)games->moves;
    if (timing->target > 0 && strcmp(games->kind, "19") == 0)
        bench_row_at_most(name, figure, timing->unit, timing->target);
    else
        bench_row(name, figure, timing->unit);
}

static void time_slowest_detection(const sample *games)
{
    double slowest = 0;
    for (size_t i = 0; i < games->count; i++, sp_arena_reset(arena)) {
        double start = cpu_seconds();
        detect(&games->games[i]);
        double took = cpu_seconds() - start;
        slowest = took > slowest ? took : slowest;
    }
    bench_row_at_most("Score, dead stones detected, the slowest 19x19 game", slowest * 1e3, "ms", 50);
}

static double heap_bytes(void)
{
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd);
}

static double bytes_to_score(const game *played)
{
    sp_arena_free(arena);
    double before = heap_bytes();
    arena = sp_arena_new(SP_ARENA_LIMIT);
    bench_require(arena || sp_fail_memory(&err), &err);
    score(played);
    return heap_bytes() - before;
}

/* The longest game cut into ten, each part starting from the board on which the last one ended. */
static sample tenths_of(const game *longest)
{
    sample tenths = {0};
    sp_query query = longest->query;
    query.record.move_count /= 10;
    for (int part = 0; part < 10; part++, query.record.moves += query.record.move_count) {
        add_game(&tenths, query);
        const sp_state *reached = tenths.games[part].score.replay.state;
        query.record.board = *reached->board;
        query.record.to_play = reached->to_play;
    }
    return tenths;
}

static void time_growth(const sample *longest)
{
    sample tenths = tenths_of(longest->games);
    bench_row("Ten times the moves (1,000 to 10,000): time to score",
              seconds_a_game(score, longest) / seconds_a_game(score, &tenths), "times");
    bench_row("Ten times the moves (1,000 to 10,000): memory to score",
              bytes_to_score(longest->games) / bytes_to_score(tenths.games), "times");
}

int main(void)
{
    sample samples[] = {
        {.kind = "9", .title = "9x9"},
        {.kind = "19", .title = "19x19"},
        {.kind = "25", .title = "25x25"},
        {.kind = "long", .title = "10,000 moves"},
    };
    kept = sp_arena_new(SIZE_MAX / 2);
    arena = sp_arena_new(SP_ARENA_LIMIT);
    bench_require((kept && arena) || sp_fail_memory(&err), &err);
    for (size_t i = 0; i < SP_COUNT(samples); i++)
        load(&samples[i]);
    for (size_t row = 0; row < SP_COUNT(TIMINGS); row++)
        for (size_t i = 0; i < SP_COUNT(samples); i++)
            time_work(&TIMINGS[row], &samples[i]);
    time_slowest_detection(&samples[1]);
    time_growth(&samples[3]);
    sp_buf_free(&output);
    sp_arena_free(arena);
    sp_arena_free(kept);
    return 0;
}
