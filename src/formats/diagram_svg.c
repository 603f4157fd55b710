/* Every mark differs in shape as well as colour. Styles are attributes, so that a page's
 * Content-Security-Policy lets the picture be shown inline. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/numbers.h"
#include "base/utf8.h"
#include "rules/points.h"
#include "shinpan/diagram.h"

enum {
    CELL = 32,
    BORDER = 42, /* from the wood's edge to the first line */
    MARGIN = 12,
    LEAST_WIDTH = 440,
    TEXT_LINE = 22,
    NOTE_WIDTH = 7, /* of one character under the board, roughly */
    MOST_NOTES = 40,
};

#define INK "#2b2118"
#define DISPUTE_BLUE "#0b63ce"
#define ILLEGAL_RED "#c4161c"

static const char *const FILLS[SP_COLORS] = {NULL, "url(#sp-black)", "url(#sp-white)"};
static const char *const FLAT[SP_COLORS] = {NULL, "#111", "#fff"};

static const char DEFINITIONS[] =
    "<defs><radialGradient id=\"sp-black\" cx=\".35\" cy=\".3\" r=\".7\"><stop stop-color=\"#5c5c60\"/>"
    "<stop offset=\"1\" stop-color=\"#0c0c0e\"/></radialGradient>"
    "<radialGradient id=\"sp-white\" cx=\".35\" cy=\".3\" r=\".8\"><stop stop-color=\"#fff\"/>"
    "<stop offset=\"1\" stop-color=\"#d9d7d0\"/></radialGradient>"
    "<linearGradient id=\"sp-wood\" x2=\"1\" y2=\"1\"><stop stop-color=\"#e8c37e\"/>"
    "<stop offset=\"1\" stop-color=\"#d7a95a\"/></linearGradient></defs>\n";

typedef struct spot {
    int x, y;
} spot;

/* What goes under the board, laid out from left to right. */
typedef struct footer {
    sp_buf svg;
    spot next;
    int width;
} footer;

static spot spot_of(sp_point point)
{
    return (spot){BORDER + CELL * sp_point_x(point), BORDER + CELL * sp_point_y(point)};
}

static const char *escape(char c)
{
    return c == '<' ? "&lt;" : c == '>' ? "&gt;" : c == '&' ? "&amp;" : NULL;
}

static void draw_stone(sp_buf *out, spot at, sp_color color, const char *attributes)
{
    sp_buf_format(out,
                  "<circle cx=\"%d\" cy=\"%d\" r=\"15.2\" fill=\"%s\" stroke=\"#000\" stroke-opacity=\".45\" "
                  "stroke-width=\".7\"%s/>\n",
                  at.x, at.y, FILLS[color], attributes);
}

static void draw_square(sp_buf *out, spot at, sp_color color)
{
    sp_buf_format(out,
                  "<rect x=\"%d\" y=\"%d\" width=\"12\" height=\"12\" rx=\"1.5\" fill=\"%s\" stroke=\"#555\" "
                  "stroke-width=\".6\"/>\n",
                  at.x - 6, at.y - 6, FLAT[color]);
}

/* The square's area is the ownership, so that the picture can be read without colour. */
static void draw_shade(sp_buf *out, spot at, int ownership)
{
    enum { FAINTEST = 10, LARGEST_SIDE = 18 };
    if (abs(ownership) < FAINTEST)
        return;
    int half = (int)lround(LARGEST_SIDE * sqrt(abs(ownership) / 100.0) / 2);
    sp_buf_format(
        out,
        "<rect class=\"shade\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"%s\" opacity=\".8\"/>\n",
        at.x - half, at.y - half, 2 * half, 2 * half, FLAT[ownership > 0 ? SP_BLACK : SP_WHITE]);
}

static void draw_triangle(sp_buf *out, spot at)
{
    sp_buf_format(out,
                  "<path d=\"M%d %dl9.5 16.5h-19z\" fill=\"" DISPUTE_BLUE "\" stroke=\"#fff\" "
                  "stroke-width=\"1.5\" stroke-linejoin=\"round\"/>\n",
                  at.x, at.y - 11);
}

static void draw_cross(sp_buf *out, spot at)
{
    static const char *const STROKES[] = {"#fff\" stroke-width=\"7", ILLEGAL_RED "\" stroke-width=\"4"};
    for (size_t i = 0; i < SP_COUNT(STROKES); i++)
        sp_buf_format(out, "<path d=\"M%d %dl16 16m0-16l-16 16\" stroke-linecap=\"round\" stroke=\"%s\"/>\n",
                      at.x - 8, at.y - 8, STROKES[i]);
}

static void draw_ring(sp_buf *out, spot at, sp_color on)
{
    sp_buf_format(out,
                  "<circle cx=\"%d\" cy=\"%d\" r=\"7\" fill=\"none\" stroke=\"%s\" stroke-width=\"2\"/>\n",
                  at.x, at.y, FLAT[sp_opponent(on)]);
}

static void draw_grid(sp_buf *out, const sp_board *board)
{
    int width = CELL * (board->width - 1), height = CELL * (board->height - 1);
    sp_buf_format(out, "<rect width=\"%d\" height=\"%d\" rx=\"6\" fill=\"url(#sp-wood)\"/>\n<path d=\"",
                  width + 2 * BORDER, height + 2 * BORDER);
    for (int x = 0; x < board->width; x++)
        sp_buf_format(out, "M%d %dv%d", BORDER + CELL * x, BORDER, height);
    for (int y = 0; y < board->height; y++)
        sp_buf_format(out, "M%d %dh%d", BORDER, BORDER + CELL * y, width);
    sp_buf_format(out,
                  "\" stroke=\"" INK
                  "\" stroke-opacity=\".8\"/>\n<path d=\"M%d %dh%dv%dh-%dz\" fill=\"none\" "
                  "stroke=\"" INK "\" stroke-width=\"2\"/>\n",
                  BORDER, BORDER, width, height, width);
    sp_points stars = {{0}};
    int most = sp_min(board->width, board->height) >= 15 ? 9 : 5;
    if (sp_handicap_points(&stars, board, most, SP_PLACE_FIXED) ||
        sp_handicap_points(&stars, board, 4, SP_PLACE_FIXED))
        SP_EACH_POINT (star, &stars)
            sp_buf_format(out, "<circle cx=\"%d\" cy=\"%d\" r=\"3.2\" fill=\"" INK "\"/>\n", spot_of(star).x,
                          spot_of(star).y);
}

static void draw_coordinates(sp_buf *out, const sp_board *board)
{
    enum { AWAY = 28, TO_BASELINE = 4 };
    spot last = spot_of(sp_point_at(board->width - 1, board->height - 1));
    sp_buf_add_string(out, "<g font-size=\"12\" fill=\"#5a4425\">");
    for (int far = 0; far < 2; far++) {
        for (int x = 0; x < board->width; x++)
            sp_buf_format(out, "<text x=\"%d\" y=\"%d\">%c</text>", BORDER + CELL * x,
                          (far ? last.y + AWAY : BORDER - AWAY) + TO_BASELINE,
                          sp_point_name(board, sp_point_at(x, 0)).text[0]);
        for (int y = 0; y < board->height; y++)
            sp_buf_format(out, "<text x=\"%d\" y=\"%d\">%d</text>", far ? last.x + AWAY : BORDER - AWAY,
                          BORDER + CELL * y + TO_BASELINE, board->height - y);
    }
    sp_buf_add_string(out, "</g>\n");
}

static void draw_position(sp_buf *out, const sp_diagram *diagram)
{
    const sp_board *board = &diagram->board;
    sp_points all = sp_board_all(board);
    SP_EACH_POINT (point, &all) {
        sp_color color = board->at[point];
        bool is_dead = sp_points_has(&diagram->dead, point);
        if (color)
            draw_stone(out, spot_of(point), color, is_dead ? " opacity=\".55\"" : "");
        int ownership = diagram->ownership ? diagram->ownership[point] : 0;
        if (color != (ownership > 0 ? SP_BLACK : SP_WHITE))
            draw_shade(out, spot_of(point), ownership);
        if (color && sp_points_has(&diagram->disputed, point))
            draw_triangle(out, spot_of(point));
        else if ((!color || is_dead) && sp_points_has(&diagram->territory[SP_BLACK], point))
            draw_square(out, spot_of(point), SP_BLACK);
        else if ((!color || is_dead) && sp_points_has(&diagram->territory[SP_WHITE], point))
            draw_square(out, spot_of(point), SP_WHITE);
        else if (color && point == diagram->last_move)
            draw_ring(out, spot_of(point), color);
    }
    sp_move illegal = diagram->illegal;
    if (!sp_point_is_on_board(illegal.point))
        return;
    if (illegal.color && !board->at[illegal.point])
        draw_stone(out, spot_of(illegal.point), illegal.color, " opacity=\".8\"");
    draw_cross(out, spot_of(illegal.point));
}

/* Adds words to the footer, after room for a mark if `has_mark`, and gives the middle of that room. */
static spot add_note(footer *notes, const char *words, bool has_mark)
{
    int indent = has_mark ? 26 : 0, width = indent + NOTE_WIDTH * (int)strlen(words) + 16;
    if (notes->next.x == MARGIN || notes->next.x + width > notes->width)
        notes->next = (spot){MARGIN, notes->next.y + TEXT_LINE + 4};
    spot at = notes->next;
    sp_buf_format(&notes->svg, "<text x=\"%d\" y=\"%d\">", at.x + indent, at.y);
    sp_utf8_add_line(&notes->svg, sp_text_of(words), escape);
    sp_buf_add_string(&notes->svg, "</text>\n");
    notes->next.x += width;
    return (spot){at.x + 11, at.y - 4};
}

static void add_legend(footer *notes, const sp_diagram *diagram)
{
    SP_EACH_COLOR (color)
        if (sp_points_any(diagram->territory[color]))
            draw_square(&notes->svg,
                        add_note(notes, color == SP_BLACK ? "Black's point" : "White's point", true), color);
    if (diagram->ownership)
        draw_shade(&notes->svg, add_note(notes, "likely owner; the larger, the surer", true), 100);
    if (sp_points_any(diagram->dead)) {
        spot at = add_note(notes, "dead", true);
        sp_buf_format(&notes->svg, "<circle cx=\"%d\" cy=\"%d\" r=\"10\" fill=\"%s\" opacity=\".5\"/>\n",
                      at.x, at.y, FILLS[SP_BLACK]);
    }
    if (sp_points_any(diagram->disputed))
        draw_triangle(&notes->svg, add_note(notes, "in question", true));
    if (sp_point_is_on_board(diagram->illegal.point))
        draw_cross(&notes->svg, add_note(notes, "illegal move", true));
    if (diagram->line_length && diagram->line_caption)
        add_note(notes, diagram->line_caption, false);
}

/* As in books, a move that cannot be drawn is named under the board: `5 at 1`. */
static void draw_line(sp_buf *out, footer *notes, const sp_diagram *diagram)
{
    size_t number_at[SP_POINTS] = {0};
    int noted = 0;
    for (size_t number = 1; number <= diagram->line_length; number++) {
        sp_move move = diagram->line[number - 1];
        bool is_stone = sp_point_is_on_board(move.point);
        if (is_stone && !number_at[move.point] && !diagram->board.at[move.point]) {
            spot at = spot_of(move.point);
            number_at[move.point] = number;
            draw_stone(out, at, move.color, "");
            sp_buf_format(
                out, "<text x=\"%d\" y=\"%d\" font-size=\"15\" font-weight=\"bold\" fill=\"%s\">%zu</text>\n",
                at.x, at.y + 5, FLAT[sp_opponent(move.color)], number);
        } else if (noted++ < MOST_NOTES) {
            char words[64];
            int length = snprintf(words, sizeof words, "%s %zu ", sp_color_title(move.color), number);
            if (is_stone && number_at[move.point])
                snprintf(words + length, sizeof words - (size_t)length, "at %zu", number_at[move.point]);
            else
                snprintf(words + length, sizeof words - (size_t)length, is_stone ? "at %s" : "%ses",
                         sp_point_name(&diagram->board, move.point).text);
            add_note(notes, words, false);
        }
    }
}

/* A long heading is set smaller, down to a size that can still be read. */
static void draw_heading(sp_buf *out, const char *text, int width, int y, int size, const char *attributes)
{
    if (!text)
        return;
    int fitting = 19 * (width - 2 * MARGIN) / (10 * sp_max(1, (int)strnlen(text, 1000)));
    sp_buf_format(out, "<text x=\"%d\" y=\"%d\" font-size=\"%d\" %s>", width / 2, y,
                  sp_max(9, sp_min(size, fitting)), attributes);
    sp_utf8_add_line(out, sp_text_of(text), escape);
    sp_buf_add_string(out, "</text>\n");
}

static void add_part(sp_buf *out, sp_buf *part)
{
    sp_buf_add(out, part->data, part->length);
    out->failed |= part->failed;
    sp_buf_free(part);
}

void sp_diagram_write_svg(sp_buf *out, const sp_diagram *diagram)
{
    const sp_board *board = &diagram->board;
    int wood_width = CELL * (board->width - 1) + 2 * BORDER,
        wood_height = CELL * (board->height - 1) + 2 * BORDER;
    int width = sp_max(wood_width + 2 * MARGIN, LEAST_WIDTH);
    int title_line = diagram->title ? MARGIN + TEXT_LINE : MARGIN - 6;
    int subtitle_line = title_line + (diagram->subtitle ? TEXT_LINE : 0);
    int top = diagram->title || diagram->subtitle ? subtitle_line + MARGIN + 2 : MARGIN;

    footer notes = {.next = {MARGIN, top + wood_height}, .width = width};
    sp_buf line = {0};
    add_legend(&notes, diagram);
    draw_line(&line, &notes, diagram);
    int height = notes.next.y + MARGIN + (notes.svg.length ? 2 : 0);

    sp_buf_format(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\" "
        "role=\"img\" font-family=\"Helvetica, Arial, sans-serif\" text-anchor=\"middle\">\n<title>",
        width, height, width, height);
    sp_utf8_add_line(out, sp_text_of(diagram->title ? diagram->title : "Go board"), escape);
    sp_buf_add_string(out, "</title>\n");
    sp_buf_add_string(out, DEFINITIONS);
    sp_buf_format(out, "<rect width=\"%d\" height=\"%d\" fill=\"#fbf9f4\"/>\n", width, height);
    draw_heading(out, diagram->title, width, title_line, 20, "font-weight=\"bold\" fill=\"" INK "\"");
    draw_heading(out, diagram->subtitle, width, subtitle_line, 13, "fill=\"#5f5648\"");
    sp_buf_format(out, "<g transform=\"translate(%d %d)\">\n", (width - wood_width) / 2, top);
    draw_grid(out, board);
    draw_coordinates(out, board);
    draw_position(out, diagram);
    add_part(out, &line);
    sp_buf_add_string(out, "</g>\n<g font-size=\"13\" text-anchor=\"start\" fill=\"" INK "\">\n");
    add_part(out, &notes.svg);
    sp_buf_add_string(out, "</g>\n</svg>\n");
}
