/* Telling a file's format from its content, and finding its games. */
#include <string.h>

#include "base/utf8.h"
#include "formats/charset.h"
#include "formats/import.h"
#include "formats/refusals.h"
#include "formats/sgf_scan.h"
#include "formats/spelling.h"

typedef struct format {
    bool (*is_signature)(sp_text line);
    bool (*read)(sp_import *import);
    const char *opening; /* the line that starts each game, if there is one */
} format;

static const format SGF = {NULL, sp_sgf_read, NULL};
static const format FORUM = {NULL, sp_forum_read, NULL};
static const format ROWS = {NULL, sp_rows_read, NULL};
static const format LINE_FORMATS[] = {
    {sp_gib_is_signature, sp_gib_read, "\\HS"},
    {sp_ugf_is_signature, sp_ugf_read, "[Header]"},
    {sp_ngf_is_signature, sp_ngf_read, NULL},
};

static const format *find_diagram(sp_text file)
{
    enum { LONGEST_DIAGRAM = 64 * 1024 }; /* with room for a whole letter around it */
    /* The rows of a JSON game behind other text must not be read without its other fields. */
    if (file.length > LONGEST_DIAGRAM || !file.length || memchr(file.data, '\0', file.length) ||
        sp_holds_json(file))
        return NULL;
    return sp_forum_is_diagram(file) ? &FORUM : sp_rows_are_diagram(file) ? &ROWS : NULL;
}

/* The first sign of any format decides, since each may quote another in a comment. */
static bool find_format(const format **out, sp_text file, sp_error *err)
{
    if (!sp_check_is_text(file, err))
        return false;
    const char *sgf = sp_sgf_find_first_game(file.data, file.data + file.length);
    for (sp_text rest = {file.data, sgf ? (size_t)(sgf - file.data) : file.length}; rest.length;) {
        sp_text line = sp_take_line(&rest);
        for (*out = LINE_FORMATS; *out < LINE_FORMATS + SP_COUNT(LINE_FORMATS); ++*out)
            if ((*out)->is_signature(line))
                return true;
    }
    *out = sgf ? &SGF : find_diagram(file);
    return *out || sp_refuse_unknown(file, err);
}

static const char *find_second_opening(sp_text file, const char *opening)
{
    for (int openings = 0; opening && file.length;) {
        sp_text line = sp_text_trim(sp_utf8_skip_mark(sp_take_line(&file)));
        if (sp_text_is_any_case(line, opening) && ++openings == 2)
            return line.data;
    }
    return NULL;
}

/* Where the second game of `file` starts, or NULL. */
static const char *find_second_game(sp_text file, const format *kind)
{
    if (kind != &SGF)
        return find_second_opening(file, kind->opening);
    const char *end = file.data + file.length, *game = sp_sgf_find_first_game(file.data, end), *strays;
    if (!game)
        return NULL;
    sp_sgf_scanner scanner = sp_sgf_scan(game, end);
    while (sp_sgf_next(&scanner))
        ;
    return sp_sgf_following_game(&strays, &scanner, game);
}

bool sp_record_split(sp_source **games, size_t *count, sp_arena *arena, sp_text file, const char *charset,
                     size_t most, sp_error *err)
{
    const format *kind;
    bool is_utf8 = sp_charset_is_unicode(file, charset);
    if (!sp_charset_prepare(&file, arena, charset, err) || !find_format(&kind, file, err))
        return false;
    const char *start = file.data, *end = file.data + file.length;
    *games = NULL;
    *count = 0;
    for (int line = 1; start && (!*count || *count < most);) {
        const char *next = find_second_game((sp_text){start, (size_t)(end - start)}, kind);
        *games = sp_arena_grow(arena, *games, *count, sizeof **games);
        if (!*games)
            return sp_fail_memory(err);
        (*games)[(*count)++] = (sp_source){
            .bytes = {start, (size_t)((next ? next : end) - start)}, .first_line = line, .is_utf8 = is_utf8};
        line += next ? sp_count_lines(start, next) : 0;
        start = next;
    }
    return true;
}

bool sp_record_read(sp_record *out, sp_arena *arena, sp_source source, const char *charset, sp_error *err)
{
    enum { USUAL_SIZE = 19 };
    const format *kind;
    source.is_utf8 |= sp_charset_is_unicode(source.bytes, charset);
    if (!sp_charset_prepare(&source.bytes, arena, charset, err) || !find_format(&kind, source.bytes, err))
        return false;
    if (source.bytes.length > SP_MAX_BODY)
        return sp_fail(err, SP_E_TOO_LARGE, "a game may have at most %d MiB", SP_MAX_BODY >> 20);
    sp_record_init(out, USUAL_SIZE, USUAL_SIZE);
    out->from_file = true;
    sp_import import = {.record = out,
                        .arena = arena,
                        .err = err,
                        .source = source,
                        .charset = source.is_utf8 ? "UTF-8" : charset};
    /* The SGF reader notices a second game by itself, which saves it a pass over the file. */
    const char *second = find_second_opening(source.bytes, kind->opening);
    return second ? sp_import_refuse_second_game(&import, second)
                  : kind->read(&import) && sp_settle_turns(&import) && sp_import_repair(&import);
}
