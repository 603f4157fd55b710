#include "gtp/commands.h"

#include <string.h>

#include "base/codes.h"
#include "base/utf8.h"
#include "gtp/setup.h"
#include "gtp/verdicts.h"
#include "shinpan/diagram.h"
#include "shinpan/report.h"

/* The longest command is a free handicap on the largest board. */
enum { MOST_WORDS = SP_MAX_SIZE * SP_MAX_SIZE + 2, LONGEST_LINE = 8192 };

typedef struct command {
    const char *name;
    size_t least, most; /* arguments */
    bool (*run)(const sp_gtp_call *call);
} command;

static const command *find_command(const char *name);
static bool list_commands(const sp_gtp_call *call);

static bool say(const sp_gtp_call *call, const char *words)
{
    sp_buf_add_string(call->out, words);
    return true;
}

static bool protocol_version(const sp_gtp_call *call)
{
    return say(call, "2");
}

static bool program_name(const sp_gtp_call *call)
{
    return say(call, "Shinpan");
}

static bool version(const sp_gtp_call *call)
{
    return say(call, SP_VERSION);
}

static bool known_command(const sp_gtp_call *call)
{
    return say(call, find_command(call->arguments[0]) ? "true" : "false");
}

static bool quit(const sp_gtp_call *call)
{
    call->session->has_quit = true;
    return true;
}

/* The clocks are the controller's business. */
static bool ignore(const sp_gtp_call *call)
{
    (void)call;
    return true;
}

static bool genmove(const sp_gtp_call *call)
{
    return sp_fail(call->err, SP_E_BAD_REQUEST, "a referee does not play");
}

static bool read_move(sp_move *out, const sp_gtp_call *call)
{
    sp_color color;
    sp_point point;
    if (!sp_color_parse(&color, sp_text_of(call->arguments[0])) ||
        !sp_point_parse(&point, &call->session->record.board, sp_text_of(call->arguments[1])))
        return sp_gtp_fail_syntax(call);
    *out = sp_gtp_move(call->session, color, point);
    return true;
}

static bool play(const sp_gtp_call *call)
{
    sp_move move;
    return read_move(&move, call) && sp_gtp_play(call->session, move, call->err);
}

static bool undo(const sp_gtp_call *call)
{
    return sp_gtp_undo(call->session, call->err);
}

static bool is_legal(const sp_gtp_call *call)
{
    sp_move move;
    return read_move(&move, call) &&
           say(call, sp_game_judge(call->session->game, move).legality == SP_LEGAL ? "1" : "0");
}

/* Controllers compare the error of `play` word for word, so the reason has a command of its own. */
static bool legality(const sp_gtp_call *call)
{
    sp_move move;
    return read_move(&move, call) &&
           say(call, sp_legality_name(sp_game_judge(call->session->game, move).legality));
}

static bool captures(const sp_gtp_call *call)
{
    sp_color color;
    if (!sp_color_parse(&color, sp_text_of(call->arguments[0])))
        return sp_gtp_fail_syntax(call);
    sp_buf_add_int(call->out, sp_game_state(call->session->game)->captures[color]);
    return true;
}

static bool showboard(const sp_gtp_call *call)
{
    const sp_state *state = sp_game_state(call->session->game);
    sp_diagram diagram = {.board = *state->board};
    diagram.last_move = state->move_count ? state->moves[state->move_count - 1].point : SP_PASS;
    sp_buf_add_char(call->out, '\n');
    sp_diagram_write_text(call->out, &diagram);
    sp_buf_format(call->out, "Black has captured %d and White %d.", state->captures[SP_BLACK],
                  state->captures[SP_WHITE]);
    return true;
}

static bool printsgf(const sp_gtp_call *call)
{
    if (!sp_report_write(call->out, &(sp_report){.game = call->session->game}, SP_REPORT_SGF, call->err))
        return false;
    sp_buf_truncate(call->out, call->out->length - 1);
    return true;
}

static const command COMMANDS[] = {
    {"boardsize", 1, 2, sp_gtp_boardsize},
    {"captures", 1, 1, captures},
    {"clear_board", 0, 0, sp_gtp_clear_board},
    {"estimate_score", 0, 0, sp_gtp_estimate_score},
    {"final_score", 0, 1, sp_gtp_final_score},
    {"final_status", 1, 2, sp_gtp_final_status},
    {"final_status_list", 1, 2, sp_gtp_final_status_list},
    {"fixed_handicap", 1, 1, sp_gtp_fixed_handicap},
    {"genmove", 1, 1, genmove},
    {"is_legal", 2, 2, is_legal},
    {"kgs-rules", 1, 1, sp_gtp_rules},
    {"known_command", 1, 1, known_command},
    {"komi", 1, 1, sp_gtp_komi},
    {"list_commands", 0, 0, list_commands},
    {"loadsgf", 1, 2, sp_gtp_loadsgf},
    {"name", 0, 0, program_name},
    {"play", 2, 2, play},
    {"printsgf", 0, 0, printsgf},
    {"protocol_version", 0, 0, protocol_version},
    {"quit", 0, 0, quit},
    {"scoring_system", 1, 1, sp_gtp_scoring_system},
    {"set_free_handicap", 0, MOST_WORDS, sp_gtp_set_free_handicap},
    {"shinpan-legality", 2, 2, legality},
    {"showboard", 0, 0, showboard},
    {"time_left", 3, 3, ignore},
    {"time_settings", 3, 3, ignore},
    {"undo", 0, 0, undo},
    {"version", 0, 0, version},
};

static const command *find_command(const char *name)
{
    for (size_t i = 0; i < SP_COUNT(COMMANDS); i++)
        if (strcmp(COMMANDS[i].name, name) == 0)
            return &COMMANDS[i];
    return NULL;
}

static bool list_commands(const sp_gtp_call *call)
{
    for (size_t i = 0; i < SP_COUNT(COMMANDS); i++)
        sp_buf_format(call->out, "%s%s", i ? "\n" : "", COMMANDS[i].name);
    return true;
}

/* Drops control characters and any comment, as the protocol says. False if the rest is too long, and was cut.
 */
static bool clean_line(char *out, sp_text line)
{
    size_t length = 0, read = 0;
    for (; read < line.length && line.data[read] != '#' && length < LONGEST_LINE; read++) {
        char c = line.data[read];
        if (c == '\t' || ((unsigned char)c >= ' ' && c != 0x7f))
            out[length++] = c;
    }
    out[length] = '\0';
    return length < LONGEST_LINE;
}

static bool carry_out(sp_gtp_call call, bool is_whole)
{
    const command *found = call.count ? find_command(call.arguments[0]) : NULL;
    if (!found)
        return sp_fail(call.err, SP_E_UNKNOWN_FIELD, "unknown command");
    call.arguments++;
    call.count--;
    if (!is_whole || call.count < found->least || call.count > found->most)
        return sp_gtp_fail_syntax(&call);
    return found->run(&call);
}

void sp_gtp_respond(sp_buf *out, sp_gtp *session, sp_text line)
{
    char clean[LONGEST_LINE + 1], *words[MOST_WORDS], *rest = NULL;
    bool is_whole = clean_line(clean, sp_utf8_skip_mark(line));
    size_t count = 0;
    for (char *word = strtok_r(clean, " \t", &rest); word; word = strtok_r(NULL, " \t", &rest)) {
        is_whole &= count < MOST_WORDS;
        if (count < MOST_WORDS)
            words[count++] = word;
    }
    if (!count)
        return;
    size_t has_id = !words[0][strspn(words[0], "0123456789")];
    const char *id = has_id ? words[0] : "";
    size_t start = out->length;
    sp_buf_format(out, "=%s ", id);
    sp_error err;
    if (!carry_out((sp_gtp_call){session, words + has_id, count - has_id, out, &err}, is_whole)) {
        sp_buf_truncate(out, start);
        sp_buf_format(out, "?%s ", id);
        sp_utf8_add_line(out, sp_text_of(err.message), NULL);
    }
    sp_buf_add_string(out, "\n\n");
}
