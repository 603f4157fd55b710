/* Version 1 of the encoding is words with one space between them, and `-` for an empty one:
 *
 *     1 MILLISECONDS AUTHORITY COLOUR KEY TYPE PARTS...
 *     1 1798885333000 seat black - moved pd 1
 *
 * Points are SGF's two letters and enums are names. Version 2 packs all that comes before the type, and the
 * whole of a move, as packing.c shows: a game is nearly all moves, and they take a quarter of the room. The
 * other types go on in words, and `created` has the conditions before the rules. */
#include "match/event.h"
#include "base/codes.h"

#include <string.h>

#include "match/packing.h"

static const char ABORTED[] = "aborted";

static const struct {
    const char *name;
    unsigned parts;
} TYPES[] = {
    [SP_EVENT_CREATED] = {"created", SP_PART_OPENING},
    [SP_EVENT_MOVED] = {"moved", SP_PART_POINT | SP_PART_MOVE_NUMBER},
    [SP_EVENT_UNDO_REQUESTED] = {"undo_requested", SP_PART_MOVE_NUMBER},
    [SP_EVENT_UNDO_DECLINED] = {"undo_declined", 0},
    [SP_EVENT_UNDONE] = {"undone", SP_PART_MOVE_NUMBER},
    [SP_EVENT_STOPPED] = {"stopped", SP_PART_POINTS},
    [SP_EVENT_MARKED] = {"marked", SP_PART_POINTS},
    [SP_EVENT_ACCEPTED] = {"accepted", SP_PART_POINTS},
    [SP_EVENT_UNSETTLED] = {"unsettled", SP_PART_POINTS},
    [SP_EVENT_RESUMED] = {"resumed", SP_PART_TO_PLAY},
    [SP_EVENT_NO_RESULT_OFFERED] = {"no_result_offered", 0},
    [SP_EVENT_FINISHED] = {"finished", SP_PART_POINTS | SP_PART_ENDING},
    [SP_EVENT_CORRECTED] = {"corrected", SP_PART_POINTS | SP_PART_ENDING},
    [SP_EVENT_PAUSED] = {"paused", 0},
    [SP_EVENT_UNPAUSED] = {"unpaused", 0},
};

static const char *const AUTHORITIES[] = {
    [SP_AS_SEAT] = "seat", [SP_AS_HOST] = "host", [SP_AS_REFEREE] = "referee", [SP_AS_SERVICE] = "service"};

/* An imported move is its colour's letter, in lower case after an omitted pass, and its point. */
static const char MOVERS[] = "BWbw";
static const char PASS[] = "..";

const char *sp_event_name(sp_event_type type)
{
    return TYPES[type].name;
}

const char *sp_authority_name(sp_authority authority)
{
    return AUTHORITIES[authority];
}

bool sp_event_has(const sp_event *event, sp_event_part part)
{
    return TYPES[event->type].parts & part;
}

static void write_word(sp_buf *out, const char *word)
{
    sp_buf_add_char(out, ' ');
    sp_buf_add_string(out, word && *word ? word : "-");
}

static void write_number(sp_buf *out, int64_t number)
{
    sp_buf_add_char(out, ' ');
    sp_buf_add_int(out, number);
}

static void write_letters(sp_buf *out, sp_point point)
{
    char letters[] = {(char)('a' + sp_point_x(point)), (char)('a' + sp_point_y(point))};
    sp_buf_add(out, point == SP_PASS ? PASS : letters, 2);
}

static void write_points(sp_buf *out, sp_points points)
{
    sp_buf_add_string(out, sp_points_count(&points) ? " " : " -");
    SP_EACH_POINT (point, &points)
        write_letters(out, point);
}

static void write_conditions(sp_buf *out, const sp_conditions *conditions)
{
    const sp_time_control *control = &conditions->control;
    const int64_t numbers[] = {
        control->system, control->main,          control->period,          control->increment,   control->max,
        control->count,  conditions->start_time, conditions->marking_time, conditions->estimates};
    for (size_t i = 0; i < SP_COUNT(numbers); i++)
        write_number(out, numbers[i]);
}

static void write_opening(sp_buf *out, const sp_opening *opening)
{
    const sp_terms *terms = &opening->terms;
    write_number(out, terms->board.width);
    write_number(out, terms->board.height);
    write_number(out, terms->komi);
    write_number(out, terms->handicap);
    write_number(out, terms->stones_to_place);
    write_number(out, terms->captures_unknown);
    write_word(out, sp_color_name(terms->to_play));
    SP_EACH_COLOR (color) {
        write_points(out, sp_board_points(&terms->board, color));
        write_number(out, terms->captures[color]);
    }
    sp_buf_add_string(out, opening->move_count ? " " : " -");
    for (int i = 0; i < opening->move_count; i++) {
        sp_move move = opening->moves[i];
        sp_buf_add_char(out, MOVERS[(move.color == SP_WHITE) + 2 * move.after_omitted_pass]);
        write_letters(out, move.point);
    }
    write_conditions(out, &opening->conditions);
    /* Every option is written out, so that a change to a preset leaves a game in progress alone. */
    write_word(out, terms->rules.preset);
    for (size_t i = 0; sp_rules_option(i); i++) {
        write_word(out, sp_rules_option(i)->name);
        write_word(out, sp_rules_option(i)->values[sp_rules_get(&terms->rules, i)]);
    }
}

void sp_event_encode(sp_buf *out, const sp_event *event, const sp_game_origin *origin)
{
    sp_pack(out, event, origin);
    if (event->type == SP_EVENT_MOVED)
        return;
    sp_buf_add_string(out, TYPES[event->type].name);
    if (sp_event_has(event, SP_PART_OPENING))
        write_opening(out, event->opening);
    if (sp_event_has(event, SP_PART_MOVE_NUMBER))
        write_number(out, event->move_number);
    if (sp_event_has(event, SP_PART_POINTS))
        write_points(out, event->points);
    if (sp_event_has(event, SP_PART_TO_PLAY))
        write_word(out, sp_color_name(event->to_play));
    if (sp_event_has(event, SP_PART_ENDING)) {
        write_word(out, event->is_aborted ? ABORTED : sp_reason_name(event->outcome.result.reason));
        write_word(out, sp_color_name(event->outcome.result.winner));
        write_number(out, event->outcome.result.margin);
        write_number(out, event->outcome.certain);
        write_word(out, event->ruling);
    }
}

/* After a fault every read gives a harmless value, so that the caller checks once, at the end. */
typedef struct word_reader {
    sp_text rest;
    bool faulty;
} word_reader;

static bool expect(word_reader *in, bool condition)
{
    in->faulty |= !condition;
    return condition;
}

static sp_text read_word(word_reader *in)
{
    sp_text word = {in->rest.data, 0};
    while (word.length < in->rest.length && word.data[word.length] != ' ')
        word.length++;
    size_t used = word.length + (word.length < in->rest.length);
    in->rest = (sp_text){in->rest.data + used, in->rest.length - used};
    expect(in, word.length > 0);
    return sp_text_is(word, "-") ? sp_text_of("") : word;
}

static int64_t read_number(word_reader *in, int64_t least, int64_t most)
{
    int64_t number = least;
    bool fits = sp_text_to_int(&number, read_word(in)) && number >= least && number <= most;
    return expect(in, fits) ? number : least;
}

static int read_choice(word_reader *in, const char *const *choices, size_t count)
{
    sp_text word = read_word(in);
    for (size_t i = 0; i < count && choices[i]; i++)
        if (sp_text_is(word, choices[i]))
            return (int)i;
    in->faulty = true;
    return 0;
}

static sp_color read_color(word_reader *in)
{
    static const char *const COLORS[] = {[SP_EMPTY] = "", [SP_BLACK] = "black", [SP_WHITE] = "white"};
    return (sp_color)read_choice(in, COLORS, SP_COUNT(COLORS));
}

static sp_color read_player(word_reader *in)
{
    sp_color color = read_color(in);
    return expect(in, color != SP_EMPTY) ? color : SP_BLACK;
}

static void read_id(char out[SP_EVENT_ID_SIZE], word_reader *in)
{
    sp_text word = read_word(in);
    if (expect(in, word.length < SP_EVENT_ID_SIZE))
        memcpy(out, word.data, word.length);
}

static sp_point point_of_letters(word_reader *in, const char letters[2])
{
    int x = letters[0] - 'a', y = letters[1] - 'a';
    if (memcmp(letters, PASS, 2) == 0 || !expect(in, x >= 0 && x < SP_MAX_SIZE && y >= 0 && y < SP_MAX_SIZE))
        return SP_PASS;
    return sp_point_at(x, y);
}

static sp_point read_point(word_reader *in)
{
    sp_text word = read_word(in);
    return expect(in, word.length == 2) ? point_of_letters(in, word.data) : SP_PASS;
}

static sp_points read_points(word_reader *in)
{
    sp_points points = {{0}};
    sp_text word = read_word(in);
    expect(in, word.length % 2 == 0);
    for (size_t i = 0; i + 1 < word.length; i += 2) {
        sp_point point = point_of_letters(in, word.data + i);
        if (expect(in, point != SP_PASS))
            sp_points_add(&points, point);
    }
    return points;
}

static void read_rules(sp_rules *out, word_reader *in)
{
    const sp_rules *preset = sp_rules_find(read_word(in));
    *out = expect(in, preset) ? *preset : *sp_rules_default();
    while (in->rest.length && !in->faulty) {
        sp_text name = read_word(in);
        size_t index = 0;
        while (sp_rules_option(index) && !sp_text_is(name, sp_rules_option(index)->name))
            index++;
        const sp_rule_option *option = sp_rules_option(index);
        if (expect(in, option))
            sp_rules_set(out, index, read_choice(in, option->values, SP_COUNT(option->values)));
    }
}

static bool read_moves(sp_opening *out, word_reader *in, sp_arena *arena)
{
    sp_text word = read_word(in);
    expect(in, word.length % 3 == 0 && word.length / 3 <= SP_MAX_MOVES);
    out->move_count = in->faulty ? 0 : (int)(word.length / 3);
    sp_move *moves = SP_NEW(arena, sp_move, out->move_count + 1);
    for (int i = 0; moves && i < out->move_count; i++) {
        const char *mover = memchr(MOVERS, word.data[3 * i], sizeof MOVERS - 1);
        int kind = expect(in, mover) ? (int)(mover - MOVERS) : 0;
        moves[i] = (sp_move){point_of_letters(in, word.data + 3 * i + 1), SP_BLACK + kind % 2, kind >= 2};
    }
    out->moves = moves;
    return moves;
}

static void read_conditions(sp_conditions *out, word_reader *in)
{
    sp_time_control *control = &out->control;
    control->system = (sp_time_system)read_number(in, SP_TIME_NONE, SP_TIME_CANADIAN);
    control->main = read_number(in, 0, SP_LONGEST_TIME);
    control->period = read_number(in, 0, SP_LONGEST_TIME);
    control->increment = read_number(in, 0, SP_LONGEST_TIME);
    control->max = read_number(in, 0, SP_LONGEST_TIME);
    control->count = read_number(in, 0, SP_MOST_PERIODS);
    out->start_time = read_number(in, 0, SP_LONGEST_TIME);
    out->marking_time = read_number(in, 0, SP_LONGEST_TIME);
    out->estimates = read_number(in, 0, 1);
}

static void read_size(sp_board *out, word_reader *in)
{
    int width = read_number(in, 1, SP_MAX_SIZE);
    sp_board_init(out, width, read_number(in, 1, SP_MAX_SIZE));
}

static const sp_opening *read_opening(word_reader *in, bool has_conditions, sp_arena *arena)
{
    sp_opening *opening = SP_NEW(arena, sp_opening, 1);
    if (!opening)
        return NULL;
    sp_terms *terms = &opening->terms;
    read_size(&terms->board, in);
    terms->komi = read_number(in, INT32_MIN, INT32_MAX);
    terms->handicap = read_number(in, 0, SP_POINTS);
    terms->stones_to_place = read_number(in, 0, SP_POINTS);
    terms->captures_unknown = read_number(in, 0, 1);
    terms->to_play = read_player(in);
    SP_EACH_COLOR (color) {
        sp_points stones = read_points(in);
        SP_EACH_POINT (stone, &stones)
            if (expect(in, terms->board.at[stone] == SP_EMPTY))
                terms->board.at[stone] = color;
        terms->captures[color] = read_number(in, 0, INT32_MAX);
    }
    if (!read_moves(opening, in, arena))
        return NULL;
    if (has_conditions)
        read_conditions(&opening->conditions, in);
    read_rules(&terms->rules, in);
    return opening;
}

static sp_event_type read_type(word_reader *in)
{
    sp_text word = read_word(in);
    for (size_t type = 0; type < SP_COUNT(TYPES); type++)
        if (sp_text_is(word, TYPES[type].name))
            return (sp_event_type)type;
    in->faulty = true;
    return SP_EVENT_UNDO_DECLINED;
}

static void read_ending(sp_event *out, word_reader *in)
{
    sp_text reason = read_word(in);
    out->is_aborted = sp_text_is(reason, ABORTED);
    out->outcome.result.reason = SP_REASON_NO_RESULT;
    expect(in, out->is_aborted || sp_reason_parse(&out->outcome.result.reason, reason));
    out->outcome.result.winner = read_color(in);
    out->outcome.result.margin = read_number(in, 0, INT32_MAX);
    out->outcome.certain = read_number(in, 0, 1);
    read_id(out->ruling, in);
}

static word_reader read_head(sp_event *out, sp_text bytes, const sp_game_origin *origin)
{
    word_reader in = {bytes, false};
    *out = (sp_event){.is_version_1 = !sp_is_packed(bytes)};
    if (!out->is_version_1) {
        expect(&in, sp_unpack(out, &in.rest, origin));
        return in;
    }
    expect(&in, sp_text_is(read_word(&in), "1"));
    out->at = read_number(&in, 0, INT64_MAX / 4);
    out->actor.authority = (sp_authority)read_choice(&in, AUTHORITIES, SP_COUNT(AUTHORITIES));
    out->actor.color = read_color(&in);
    read_id(out->actor.key, &in);
    return in;
}

static bool fail_as_damaged(sp_error *err)
{
    return sp_fail(err, SP_E_SYSTEM, "a stored event is damaged, or was written by a newer Shinpan");
}

bool sp_event_decode_start(sp_board *board, sp_game_origin *origin, sp_text bytes, sp_error *err)
{
    sp_event first;
    word_reader in = read_head(&first, bytes, NULL);
    if (in.faulty || read_type(&in) != SP_EVENT_CREATED)
        return fail_as_damaged(err);
    *origin = (sp_game_origin){first.at, first.clocks};
    read_size(board, &in);
    return !in.faulty || fail_as_damaged(err);
}

bool sp_event_decode(sp_event *out, sp_arena *arena, sp_text bytes, const sp_game_origin *origin,
                     sp_error *err)
{
    word_reader in = read_head(out, bytes, origin);
    if (in.faulty)
        return fail_as_damaged(err);
    if (out->type == SP_EVENT_MOVED)
        return true;
    out->type = read_type(&in);
    if (sp_event_has(out, SP_PART_OPENING)) {
        out->opening = read_opening(&in, !out->is_version_1, arena);
        if (!out->opening)
            return sp_fail_memory(err);
    }
    if (sp_event_has(out, SP_PART_POINT))
        out->point = read_point(&in);
    if (sp_event_has(out, SP_PART_MOVE_NUMBER))
        out->move_number = read_number(&in, 0, SP_MAX_MOVES);
    if (sp_event_has(out, SP_PART_POINTS))
        out->points = read_points(&in);
    if (sp_event_has(out, SP_PART_TO_PLAY))
        out->to_play = read_player(&in);
    if (sp_event_has(out, SP_PART_ENDING))
        read_ending(out, &in);
    return (!in.faulty && !in.rest.length) || fail_as_damaged(err);
}
