/* The stones, moves and marks on an SGF game's main line. */
#include "base/numbers.h"
#include "formats/sgf_info.h"
#include "formats/sgf_scan.h"
#include "formats/spelling.h"
#include "rules/points.h"

typedef struct sgf_game {
    sp_import *import;
    sp_record *record;
    sp_sgf_scanner scanner;
    sp_sgf_info info;
    sp_points stones[SP_COLORS]; /* before the first move */
    size_t first_move_node, marks_node;
    size_t last_stone; /* the number of the last move that is no pass */
} sgf_game;

/* The size must be known before any point is read, and a root may give it last. */
static bool read_size_and_kind(const sp_import *import, sp_sgf_scanner scanner)
{
    bool has_size = false;
    for (size_t last = SIZE_MAX; sp_sgf_next(&scanner) && scanner.node <= last;) {
        int kind;
        if (scanner.name == SP_SGF_NAME('G', 'M') && sp_parse_count(&kind, sp_text_trim(scanner.value)) &&
            kind > 1)
            return sp_import_fail(import, scanner.value.data, "GM[%d] is not a game of Go, which is GM[1]",
                                  kind);
        if (scanner.name == SP_SGF_NAME('S', 'Z') && !has_size) {
            has_size = true;
            if (!sp_import_size(import, scanner.value))
                return false;
        }
        if (sp_sgf_is_move(scanner.name))
            last = scanner.node;
    }
    return true;
}

/* Also takes white space inside the value, where a mailer has wrapped the line, and some programs' passes. */
static bool parse_point(sp_point *out, const sp_board *board, sp_text value)
{
    if (sp_point_parse(out, board, value))
        return true;
    char letters[4];
    sp_text bare = {letters, 0};
    for (size_t i = 0; i < value.length; i++) {
        if ((unsigned char)value.data[i] <= ' ')
            continue;
        if (bare.length == sizeof letters)
            return false;
        letters[bare.length++] = value.data[i];
    }
    *out = SP_PASS;
    return !bare.length || sp_text_is(bare, "..") || sp_text_is(bare, "``") ||
           sp_point_parse(out, board, bare);
}

static void forget_marks(sp_record *record)
{
    record->has_dead = false;
    record->dead = record->territory[SP_BLACK] = record->territory[SP_WHITE] = (sp_points){{0}};
}

static bool read_move(sgf_game *game, sp_color color)
{
    const sp_sgf_scanner *scanner = &game->scanner;
    sp_record *record = game->record;
    sp_point point;
    if (!parse_point(&point, &record->board, scanner->value)) {
        if (!sp_text_is_any_case(scanner->value, "resign"))
            return sp_import_fail(game->import, scanner->value.data,
                                  "move %zu, %c[%s], is not a point or a pass", record->move_count + 1,
                                  scanner->name, sp_excerpt_of(scanner->value).text);
        record->result = (sp_result){SP_REASON_RESIGNATION, sp_opponent(color), 0};
        return true;
    }
    if (point == SP_PASS && !scanner->is_first_value)
        return true;
    if (point != SP_PASS)
        game->last_stone = record->move_count + 1;
    if (point != SP_PASS && record->has_dead && game->marks_node != scanner->node)
        forget_marks(record); /* play has resumed */
    if (!record->move_count)
        game->first_move_node = scanner->node;
    return sp_import_add_move(game->import, color, point);
}

/* One point, or the rectangle between two as in `aa:cc`. */
static bool read_points(sp_points *out, const sgf_game *game)
{
    const sp_board *board = &game->record->board;
    sp_text value = game->scanner.value, second = value;
    sp_text first = sp_take_field(&second, ':');
    sp_point from, to;
    *out = (sp_points){{0}};
    if (!parse_point(&from, board, first) || !parse_point(&to, board, second.length ? second : first) ||
        from >= SP_OFF_BOARD || to >= SP_OFF_BOARD || (from == SP_PASS) != (to == SP_PASS))
        return sp_import_notice(game->import, (sp_notice){"point_ignored", value.data, .before = "[", value},
                                "] is not on the %dx%d board, and is left aside", board->width,
                                board->height);
    if (from == SP_PASS)
        return true;
    int left = sp_min(sp_point_x(from), sp_point_x(to)), right = sp_max(sp_point_x(from), sp_point_x(to));
    for (int row = sp_min(from, to) / SP_STRIDE; row <= sp_max(from, to) / SP_STRIDE; row++)
        out->rows[row] = (4U << right) - (2U << left);
    return true;
}

static bool read_setup(sgf_game *game, sp_color color)
{
    sp_points points;
    if (!read_points(&points, game))
        return false;
    if (!game->record->move_count || game->scanner.node == game->first_move_node) {
        SP_EACH_COLOR (side)
            game->stones[side] = side == color ? sp_points_or(game->stones[side], points)
                                               : sp_points_minus(game->stones[side], points);
        return true;
    }
    SP_EACH_POINT (point, &points)
        if (!sp_record_add_edit(game->record, game->import->arena, point, color, game->import->err))
            return false;
    return true;
}

/* An empty TB or TW is often written for a game that was never counted, while an empty XD is meant. */
static bool read_marks(sgf_game *game, sp_points *marks)
{
    sp_points points;
    if (!read_points(&points, game))
        return false;
    if (!sp_points_any(points) && marks != &game->record->dead)
        return true;
    if (game->marks_node != game->scanner.node)
        forget_marks(game->record);
    game->marks_node = game->scanner.node;
    game->record->has_dead = true;
    *marks = sp_points_or(*marks, points);
    return true;
}

static void read_turn(sgf_game *game)
{
    sp_text value = sp_text_trim(game->scanner.value);
    sp_color color;
    int number;
    if (game->record->move_count)
        return;
    if (sp_color_parse(&color, value))
        game->record->to_play = color;
    else if (sp_parse_count(&number, value) && (number == SP_BLACK || number == SP_WHITE))
        game->record->to_play = (sp_color)number;
}

static bool read_value(sgf_game *game)
{
    switch (game->scanner.name) {
    case 'B':
        return read_move(game, SP_BLACK);
    case 'W':
        return read_move(game, SP_WHITE);
    case SP_SGF_NAME('A', 'B'):
        return read_setup(game, SP_BLACK);
    case SP_SGF_NAME('A', 'W'):
        return read_setup(game, SP_WHITE);
    case SP_SGF_NAME('A', 'E'):
        return read_setup(game, SP_EMPTY);
    case SP_SGF_NAME('T', 'B'):
        return read_marks(game, &game->record->territory[SP_BLACK]);
    case SP_SGF_NAME('T', 'W'):
        return read_marks(game, &game->record->territory[SP_WHITE]);
    case SP_SGF_NAME('X', 'D'):
        return read_marks(game, &game->record->dead);
    case SP_SGF_NAME('P', 'L'):
        read_turn(game);
        return true;
    case 'C':
    case SP_SGF_NAME('B', 'L'):
    case SP_SGF_NAME('W', 'L'):
        return true; /* the commonest of the rest */
    default:
        return sp_sgf_info_note(&game->info, game->import, game->scanner.name, game->scanner.value);
    }
}

/* Some editors lift the dead stones off the board once the last stone has been played. */
static bool take_lifted_as_dead(const sgf_game *game)
{
    sp_record *record = game->record;
    sp_points lifted = {{0}};
    size_t kept = record->edits.count;
    for (; kept && (size_t)record->edits.items[kept - 1].after_move >= game->last_stone; kept--) {
        if (record->edits.items[kept - 1].color != SP_EMPTY)
            return true;
        sp_points_add(&lifted, record->edits.items[kept - 1].point);
    }
    if (kept == record->edits.count || game->import->origin == SP_FROM_SHINPAN)
        return true;
    record->edits.count = kept;
    record->has_dead = true;
    record->dead = sp_points_or(record->dead, lifted);
    return sp_import_warn(game->import, "dead_assumed", NULL,
                          "the stones removed after the last move are taken as the dead ones");
}

static bool warn_of_damage(const sgf_game *game, const char *start, const char *strays)
{
    const sp_sgf_scanner *scanner = &game->scanner;
    bool is_cut_off = scanner->depth && !scanner->is_off_main_line;
    const struct {
        const char *where, *code, *message;
    } faults[] = {
        {*start == '(' ? NULL : start, "record_unopened",
         "the game has no opening `(`, so its start may be lost"},
        {scanner->junk, "text_skipped", "text that is not SGF is skipped"},
        {scanner->move_in_text, "move_skipped",
         "a move stands inside another value; is a `]` missing before it?"},
        {strays, "move_skipped", "moves after the game's closing parenthesis are not read"},
        {scanner->unclosed_value, "record_unclosed",
         "a value has no closing `]`, so the game stops before it"},
        {is_cut_off ? scanner->at : NULL, "record_unclosed",
         "the game has no closing `)`, so it may be cut short"},
    };
    for (size_t i = 0; i < SP_COUNT(faults); i++)
        if (faults[i].where &&
            !sp_import_warn(game->import, faults[i].code, faults[i].where, "%s", faults[i].message))
            return false;
    return true;
}

bool sp_sgf_read(sp_import *import)
{
    const char *end = import->source.bytes.data + import->source.bytes.length;
    const char *start = sp_sgf_find_first_game(import->source.bytes.data, end);
    sgf_game game = {.import = import, .record = import->record, .scanner = sp_sgf_scan(start, end)};
    if (!read_size_and_kind(import, game.scanner))
        return false;
    while (sp_sgf_next(&game.scanner))
        if (!read_value(&game))
            return false;
    SP_EACH_COLOR (color)
        SP_EACH_POINT (stone, &game.stones[color])
            game.record->board.at[stone] = (uint8_t)color;
    const char *strays;
    const char *next = sp_sgf_following_game(&strays, &game.scanner, start);
    if (next)
        return sp_import_refuse_second_game(import, next);
    return warn_of_damage(&game, start, strays) && sp_sgf_info_apply(&game.info, import) &&
           take_lifted_as_dead(&game);
}
