/* Reads and writes a game under the locale that its argument names, as a program with a user interface would.
 */
#include <locale.h>
#include <shinpan/shinpan.h>
#include <stdio.h>

static const char FILE_TEXT[] = "(;SZ[3]RU[ING]KM[0.5]RE[WHITE WINS BY RESIGNATION];B[bb];W[];B[])";

int main(int count, char **arguments)
{
    if (count != 2 || !setlocale(LC_ALL, arguments[1]))
        return 2;
    sp_arena *arena = sp_arena_new(SP_ARENA_LIMIT);
    sp_query query = {0};
    sp_score score;
    sp_buf out = {0};
    sp_error err;
    sp_source file = {.bytes = sp_text_of(FILE_TEXT), .first_line = 1};
    bool is_done = sp_record_read(&query.record, arena, file, NULL, &err) &&
                   sp_referee_score(&score, arena, &query, &err) &&
                   sp_report_write(&out, &(sp_report){.score = &score}, SP_REPORT_TEXT, &err) &&
                   sp_report_write(&out, &(sp_report){.score = &score}, SP_REPORT_SVG, &err);
    query.record.has_time = true;
    query.record.main_time_ms = 1500;
    if (is_done)
        sp_sgf_write(&out, &query.record);
    puts(is_done ? out.data : err.message);
    sp_buf_free(&out);
    sp_arena_free(arena);
    return !is_done;
}
