/* Telling a file's format from its content, and finding its games. */
#include "formats/charset.h"
#include "formats/reading.h"
#include "formats/sgf_scan.h"
#include "formats/spelling.h"

typedef bool (*reader)(sp_reading *reading);

static bool refuse(sp_text file, sp_error *err)
{
    sp_text start = sp_text_trim(file);
    if (!start.length)
        return sp_fail(err, SP_E_BAD_RECORD, "there is no game: the input is empty");
    sp_error_set(err, SP_E_BAD_RECORD,
                 "this is not a game in SGF, GIB, NGF, UGF or a JSON object; it starts with \"%s\"",
                 sp_excerpt_of(start).text);
    err->line = 1;
    return false;
}

/* The first sign of any format decides, since each may quote another in a comment. */
static bool find_reader(reader *out, sp_text file, sp_error *err)
{
    const char *sgf = sp_sgf_find_game(file.data, file.data + file.length);
    for (sp_text rest = {file.data, sgf ? (size_t)(sgf - file.data) : file.length}; rest.length;) {
        sp_text line = sp_take_line(&rest);
        *out = sp_gib_is_signature(line)   ? sp_gib_read
               : sp_ugf_is_signature(line) ? sp_ugf_read
               : sp_ngf_is_signature(line) ? sp_ngf_read
                                           : NULL;
        if (*out)
            return true;
    }
    *out = sp_sgf_read;
    return sgf || refuse(file, err);
}

/* Where the game after the one at `game` starts, or NULL. */
static const char *skip_game(const char *game, const char *end)
{
    sp_sgf_scanner scanner = sp_sgf_scan(game, end);
    while (sp_sgf_next(&scanner))
        ;
    const char *strays;
    return sp_sgf_following_game(&strays, &scanner, game);
}

bool sp_record_split(sp_source **games, size_t *count, sp_arena *arena, sp_text file, const char *charset,
                     sp_error *err)
{
    reader read;
    if (!sp_charset_prepare(&file, arena, charset, err) || !find_reader(&read, file, err))
        return false;
    const char *start = file.data, *end = file.data + file.length;
    const char *next = read == sp_sgf_read ? sp_sgf_find_game(start, end) : NULL;
    *games = NULL;
    *count = 0;
    for (int line = 1; start; start = next) {
        next = next ? skip_game(next, end) : NULL;
        *games = sp_arena_grow(arena, *games, *count, sizeof **games);
        if (!*games)
            return sp_fail_memory(err);
        (*games)[(*count)++] = (sp_source){{start, (size_t)((next ? next : end) - start)}, line};
        line += next ? sp_count_lines(start, next) : 0;
    }
    return true;
}

bool sp_record_read(sp_record *out, sp_arena *arena, sp_source source, const char *charset, sp_error *err)
{
    enum { USUAL_SIZE = 19 };
    reader read;
    if (!sp_charset_prepare(&source.bytes, arena, charset, err) || !find_reader(&read, source.bytes, err))
        return false;
    if (source.bytes.length > SP_MAX_BODY)
        return sp_fail(err, SP_E_TOO_LARGE, "a game may have at most %d MiB", SP_MAX_BODY >> 20);
    sp_record_init(out, USUAL_SIZE, USUAL_SIZE);
    out->from_file = true;
    sp_reading reading = {out, arena, err, source, charset, {NULL, 0}};
    return read(&reading) && sp_settle_turns(&reading);
}
