/* Prints the most stack that each kind of call takes, in bytes, on the hardest inputs that are known.
 * Each runs on a thread that has only SP_STACK_NEEDED bytes, so a call that needs more crashes. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "shinpan/shinpan.h"

enum { PAINT = 0xa5, RANDOM_BOARDS = 24 };

typedef struct trial {
    sp_arena *arena;
    sp_case question;
    sp_ruling ruling;
    sp_estimate estimate;
    sp_buf text;
    sp_error err;
} trial;

static bool validate(trial *t)
{
    return sp_referee_validate(&t->ruling.score.replay, t->arena, &t->question.query, &t->err);
}

static bool score(trial *t)
{
    return sp_referee_score(&t->ruling.score, t->arena, &t->question.query, &t->err);
}

static bool estimate(trial *t)
{
    return sp_referee_estimate(&t->estimate, t->arena, &t->question.query, &t->err);
}

static bool adjudicate(trial *t)
{
    return sp_referee_adjudicate(&t->ruling, t->arena, &t->question, &t->err);
}

static bool report(trial *t)
{
    sp_report about = {.ruling = &t->ruling, .record = &t->question.query.record};
    bool written = sp_report_write(&t->text, &about, SP_REPORT_TEXT, &t->err) &&
                   sp_report_write(&t->text, &about, SP_REPORT_SVG, &t->err);
    sp_buf_truncate(&t->text, 0);
    return written && sp_report_write(&t->text, &about, SP_REPORT_SGF, &t->err);
}

/* What `report` left. Its names are not ASCII, so they go through iconv. */
static bool read_record(trial *t)
{
    sp_source file = {.bytes = sp_buf_text(&t->text), .first_line = 1};
    return sp_record_read(&t->question.query.record, t->arena, file, "GB18030", &t->err);
}

static struct call {
    const char *name;
    bool (*run)(trial *);
    size_t most;
} CALLS[] = {{"validate", validate, 0},     {"score", score, 0},   {"estimate", estimate, 0},
             {"adjudicate", adjudicate, 0}, {"report", report, 0}, {"read", read_record, 0}};

static trial now;

static void require(bool condition)
{
    if (!condition) {
        fprintf(stderr, "the trial failed: %s\n", now.err.message);
        exit(1);
    }
}

static void *start(void *call)
{
    require(((struct call *)call)->run(&now));
    return NULL;
}

/* Under the stack lies a page that cannot be touched. The figure includes the thread's own bookkeeping. */
static void measure(struct call *call)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE), untouched = 0;
    unsigned char *guard = mmap(NULL, page + SP_STACK_NEEDED, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    require(guard != MAP_FAILED && mprotect(guard + page, SP_STACK_NEEDED, PROT_READ | PROT_WRITE) == 0);
    unsigned char *stack = memset(guard + page, PAINT, SP_STACK_NEEDED);
    pthread_attr_t attributes;
    pthread_t thread;
    require(!pthread_attr_init(&attributes) && !pthread_attr_setstack(&attributes, stack, SP_STACK_NEEDED) &&
            !pthread_create(&thread, &attributes, start, call) && !pthread_join(thread, NULL));
    while (stack[untouched] == PAINT)
        untouched++;
    if (SP_STACK_NEEDED - untouched > call->most)
        call->most = SP_STACK_NEEDED - untouched;
    munmap(guard, page + SP_STACK_NEEDED);
}

/* Each side calls all the other's stones dead, and the recorded result is wrong: everything is looked into.
 */
static void try_board(const sp_board *board, const char *rules)
{
    now.question = (sp_case){.query.finish = SP_YES};
    sp_record *record = &now.question.query.record;
    sp_record_init(record, board->width, board->height);
    sp_record_choose_rules(record, sp_rules_find(sp_text_of(rules)));
    record->board = *board;
    record->result = sp_result_of_lead(3);
    record->players[SP_BLACK].name = "黑白";
    SP_EACH_COLOR (color)
        now.question.claims[color] = (sp_dead_list){true, sp_board_points(board, sp_opponent(color))};
    for (size_t i = 0; i < SP_COUNT(CALLS); i++)
        measure(&CALLS[i]);
    sp_arena_reset(now.arena);
}

/* Rows of single stones that can all be captured, which keep every search busy for as long as it may go on.
 */
static sp_board striped_board(void)
{
    sp_board board;
    sp_board_init(&board, SP_MAX_SIZE, SP_MAX_SIZE);
    for (int y = 0; y < SP_MAX_SIZE; y++)
        for (int x = 0; x < SP_MAX_SIZE && y % 3; x++)
            board.at[sp_point_at(x, y)] = (x + y + y / 3 * 2) % 2 ? SP_WHITE : SP_BLACK;
    return board;
}

/* A ladder that runs from one corner of the largest board to the other. */
static sp_board ladder_board(void)
{
    sp_board board;
    sp_board_init(&board, SP_MAX_SIZE, SP_MAX_SIZE);
    board.at[sp_point_at(1, 1)] = SP_WHITE;
    board.at[sp_point_at(0, 1)] = board.at[sp_point_at(1, 0)] = board.at[sp_point_at(2, 0)] = SP_BLACK;
    return board;
}

/* Random play leaves kos, races and half-made eyes everywhere. */
static sp_board random_board(int size, int tries, unsigned *seed)
{
    static sp_record empty;
    static sp_terms terms;
    sp_warnings warnings = {0};
    sp_game *game;
    sp_record_init(&empty, size, size);
    require(sp_terms_of(&terms, &warnings, now.arena, &empty, &now.err) &&
            sp_game_new(&game, now.arena, &terms, 0, &now.err));
    for (int i = 0; i < tries; i++) {
        int x = rand_r(seed) % size, y = rand_r(seed) % size;
        require(sp_game_play(&(sp_judgement){0}, game, (sp_move){.point = sp_point_at(x, y)}, &now.err));
    }
    return *sp_game_state(game)->board;
}

/* The argument, if any, is how many random boards to try. */
int main(int count, char **arguments)
{
    static const int SIZES[] = {5, 7, 9, 13, 19, 25};
    static const char *const RULES[] = {"japanese", "chinese", "nz", "korean", "aga"};
    long boards = count > 1 ? strtol(arguments[1], NULL, 10) : RANDOM_BOARDS;
    unsigned seed = 1;
    now.arena = sp_arena_new(SP_ARENA_LIMIT);
    require(now.arena != NULL);
    sp_board board = striped_board();
    try_board(&board, "japanese");
    board = ladder_board();
    try_board(&board, "chinese");
    for (size_t i = 0; i < (size_t)boards; i++) {
        int size = SIZES[i % SP_COUNT(SIZES)];
        board = random_board(size, size * size * (2 + rand_r(&seed) % 8) / 2, &seed);
        try_board(&board, RULES[i % SP_COUNT(RULES)]);
    }
    for (size_t i = 0; i < SP_COUNT(CALLS); i++)
        printf("%s %zu\n", CALLS[i].name, CALLS[i].most);
    sp_buf_free(&now.text);
    sp_arena_free(now.arena);
    return 0;
}
