/* WBaduk's NGF: a header whose lines have fixed places, then one move a line. */
#include <string.h>

#include "base/text.h"
#include "formats/import.h"
#include "formats/spelling.h"

enum { HEADER_LINES = 12, ABSENT = HEADER_LINES, NUMBERS = 26 * 26 };

/* The line, from 0, on which each item stands. */
typedef struct ngf_layout {
    int size, white, black, handicap, komi, date, result, move_count;
} ngf_layout;

static const ngf_layout USUAL = {1, 2, 3, 5, 7, 8, 10, 11};
/* An older form starts each header line with `GI`. It does not show which of its two names is Black's. */
static const ngf_layout PREFIXED = {6, ABSENT, ABSENT, 7, 9, 5, ABSENT, 10};

/* `PM`, two letters that number the move, its colour, and its point twice. */
bool sp_ngf_is_signature(sp_text line)
{
    return line.length >= 7 && line.length <= 9 && memcmp(line.data, "PM", 2) == 0 &&
           (line.data[4] == 'B' || line.data[4] == 'W') && sp_is_capital(line.data[5]) &&
           sp_is_capital(line.data[6]);
}

/* `B` is the first line of the board, and `AA` is a pass. */
static bool read_move(const sp_import *import, sp_text line)
{
    if (!sp_ngf_is_signature(line))
        return sp_import_fail(import, line.data, "\"%s\" is not an NGF move, such as PMABBQEEQ",
                              sp_excerpt_of(line).text);
    size_t played = import->record->move_count;
    if (played && played < NUMBERS && memcmp(line.data, "PMAB", 4) == 0)
        return sp_import_fail(import, line.data, "move 1 comes again; an NGF file holds one game");
    int x = line.data[5] - 'B', y = line.data[6] - 'B';
    return sp_import_add_move(import, line.data[4] == 'B' ? SP_BLACK : SP_WHITE,
                              x < 0 && y < 0 ? SP_PASS : sp_board_point(&import->record->board, x, y));
}

/* As in `name     7D*`. */
static bool read_player(sp_player *out, const sp_import *import, sp_text text)
{
    const char *gap = memrchr(text.data, ' ', text.length);
    size_t length = gap ? (size_t)(gap - text.data) : text.length;
    return sp_import_text(&out->name, import, (sp_text){text.data, length}) &&
           sp_import_text(&out->rank, import, (sp_text){text.data + length, text.length - length});
}

/* An even game's komi is written without its half point, unless a whole margin shows that there was none. */
static bool restore_half_point(const sp_import *import, const char *written)
{
    const sp_record *record = import->record;
    bool has_whole_margin = record->result.reason == SP_REASON_COUNT && record->result.margin % 2 == 0;
    if (!record->has_komi || record->komi % 2 || record->komi < 0 || record->handicap || has_whole_margin)
        return true;
    return sp_import_rescale_komi(import, record->komi + 1, written, "NGF leaves out the half point");
}

static bool apply_header(const sp_import *import, const sp_text *lines, const ngf_layout *at)
{
    sp_record *record = import->record;
    const char *komi, *handicap, *result;
    return sp_import_size(import, lines[at->size]) && sp_import_text(&komi, import, lines[at->komi]) &&
           sp_import_text(&handicap, import, lines[at->handicap]) &&
           sp_import_text(&result, import, lines[at->result]) &&
           sp_import_text(&record->event, import, lines[0]) && sp_import_date(import, lines[at->date]) &&
           read_player(&record->players[SP_BLACK], import, lines[at->black]) &&
           read_player(&record->players[SP_WHITE], import, lines[at->white]) &&
           sp_import_komi(import, komi) && sp_import_handicap(import, handicap) &&
           sp_import_result(import, result) && restore_half_point(import, komi);
}

/* Takes the lines before the first move. Blank lines above a whole header are not part of it. */
static const ngf_layout *take_header(sp_text *lines, sp_text *rest)
{
    int count = 0;
    for (sp_text after = *rest; after.length && !sp_ngf_is_signature(sp_take_line(&after));)
        count++;
    int prefixed = 0;
    for (int kept = 0; count > 0; count--) {
        sp_text line = sp_take_line(rest);
        if (kept == HEADER_LINES || (!kept && !line.length && count > HEADER_LINES))
            continue;
        lines[kept++] = line;
        prefixed += sp_take_prefix(&line, "GI");
    }
    if (prefixed < HEADER_LINES / 2)
        return &USUAL;
    for (int i = 0; i < HEADER_LINES; i++)
        sp_take_prefix(&lines[i], "GI");
    return &PREFIXED;
}

bool sp_ngf_read(sp_import *import)
{
    sp_text rest = import->source.bytes, lines[HEADER_LINES + 1];
    for (size_t i = 0; i < SP_COUNT(lines); i++)
        lines[i] = (sp_text){rest.data, 0};
    const ngf_layout *layout = take_header(lines, &rest);
    import->record->placement = SP_PLACE_FIXED_GTP;
    if (!apply_header(import, lines, layout))
        return false;
    while (rest.length) {
        sp_text line = sp_take_line(&rest);
        if (line.length >= 2 && memcmp(line.data, "PM", 2) == 0 && !read_move(import, line))
            return false;
    }
    int announced;
    return !sp_parse_count(&announced, lines[layout->move_count]) ||
           announced <= (int)import->record->move_count ||
           sp_import_warn(import, "record_unclosed", rest.data,
                          "the header announces %d moves but there are %zu, so the game may be cut short",
                          announced, import->record->move_count);
}
