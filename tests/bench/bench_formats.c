/* Reading SGF, as servers and editors write it. SHINPAN_SGF may name a collection to read as well. */
#include "base/numbers.h"
#include "bench/bench.h"
#include "shinpan/shinpan.h"
#include "system/input.h"

enum { MOVES = 250, GAMES = 200 };

static sp_error err;

typedef struct house_style {
    const char *name, *node, *note, *closing;
} house_style;

static const house_style STYLES[] = {
    {"moves alone", ";", "", ""},
    {"clocks and chat", "\n;", "BL[512.37]OB[5]", ""},
    {"one variation a move", "\n(;", "", ")"},
};

static void add_game(sp_buf *out, const house_style *style, uint64_t *seed)
{
    sp_buf_add_string(
        out, "(;GM[1]FF[4]CA[UTF-8]AP[Editor:3]ST[2]\nRU[Japanese]SZ[19]KM[6.50]TM[1800]OT[5x30 byo-yomi]\n"
             "PW[shiro]PB[kuro]WR[4d]BR[3d]DT[2024-05-01]PC[The club]RE[W+3.50]");
    for (int move = 0; move < MOVES; move++) {
        uint64_t point = sp_random(seed) % 361;
        sp_buf_format(out, "%s%c[%c%c]%s", style->node, "BW"[move % 2], (char)('a' + point / 19),
                      (char)('a' + point % 19), style -> note);
        if (*style->note && point % 16 == 0)
            sp_buf_add_string(out, "C[kuro [3d\\]: that was the move to play :)\n]");
    }
    for (int move = 0; move < MOVES; move++)
        sp_buf_add_string(out, style->closing);
    sp_buf_add_string(out, ")\n");
}

/* Megabytes a second, reading each game of `file` for half a second in all. A refused game adds time but no
 * bytes. */
static double reading_speed(sp_text file)
{
    sp_arena *list = sp_arena_new(SP_ARENA_LIMIT), *arena = sp_arena_new(SP_ARENA_LIMIT);
    sp_source *games;
    size_t count, bytes = 0;
    bench_require(sp_record_split(&games, &count, list, file, NULL, SIZE_MAX, &err), &err);
    double start = cpu_seconds();
    while (cpu_seconds() - start < 0.5) {
        for (size_t i = 0; i < count; i++) {
            sp_record record;
            bytes += sp_record_read(&record, arena, games[i], NULL, &err) ? games[i].bytes.length : 0;
            sp_arena_reset(arena);
        }
    }
    double speed = (double)bytes / (cpu_seconds() - start) / 1e6;
    sp_arena_free(arena);
    sp_arena_free(list);
    return speed;
}

static void report_reading(const char *what, sp_buf *file)
{
    char work[80];
    snprintf(work, sizeof work, "Read SGF, %s", what);
    bench_row_at_least(work, reading_speed(sp_buf_text(file)), "MB/s", 140);
    sp_buf_free(file);
}

static void time_reading(void)
{
    uint64_t seed = 1;
    sp_buf file = {0};
    for (size_t style = 0; style < SP_COUNT(STYLES); style++) {
        for (int game = 0; game < GAMES; game++)
            add_game(&file, &STYLES[style], &seed);
        report_reading(STYLES[style].name, &file);
    }
    static const char *const SIZES[] = {"one game of 0.8 MB, nearly all variations",
                                        "one game of 8 MB, nearly all variations"};
    for (size_t size = 800000, i = 0; i < SP_COUNT(SIZES); i++, size *= 10) {
        sp_buf_add_string(&file, "(;SZ[19]");
        while (file.length < size)
            sp_buf_add_string(&file, "(;B[pd]C[a try];W[dp];B[pp])");
        report_reading(SIZES[i], &file);
    }
}

static void time_reading_of(const char *path)
{
    sp_reader reader;
    sp_text file;
    bench_require(sp_reader_open(&reader, path, SP_ARENA_LIMIT, &err) && sp_reader_all(&file, &reader, &err),
                  &err);
    bench_row("Read SGF, the given collection", reading_speed(file), "MB/s");
    sp_reader_close(&reader);
}

int main(void)
{
    const char *collection = getenv("SHINPAN_SGF");
    time_reading();
    if (collection)
        time_reading_of(collection);
    return 0;
}
