#include "formats/sgf_scan.h"

#include <string.h>

#include "base/text.h"
#include "base/utf8.h"

enum { LONGEST_NAME = 32, LONGEST_LOOK = 64 };

static bool is_space(char c)
{
    return (unsigned char)c <= ' ';
}

static bool is_name_part(char c)
{
    return sp_is_letter(c) || sp_is_digit(c) || c == '_';
}

static const char *skip_space(const char *at, const char *end)
{
    while (at < end && is_space(*at))
        at++;
    return at;
}

/* Whether a property's name and its `[` start at `at`. */
static bool starts_property(const char *at, const char *end)
{
    const char *name = at;
    while (at < end && at - name < LONGEST_NAME && (at == name ? sp_is_letter(*at) : is_name_part(*at)))
        at++;
    if (at == name)
        return false;
    at = skip_space(at, end);
    return at < end && *at == '[';
}

/* Whether SGF goes on at `at`, and not prose. */
static bool continues_as_sgf(const char *at, const char *end)
{
    for (int looked = 0; at < end && looked < LONGEST_LOOK; at++, looked++)
        if (!is_space(*at) && *at != ';' && *at != '(' && *at != ')')
            return *at == '[' || starts_property(at, end);
    return true;
}

/* Whether the text before this `]` ends like a move, as in `;B[pd`. */
static bool closes_move(const char *from, const char *close)
{
    return close - from >= 5 && close[-3] == '[' && sp_sgf_is_move(close[-4]) && sp_is_letter(close[-2]) &&
           sp_is_letter(close[-1]) && (close[-5] == ';' || (close - from >= 6 && close[-6] == ';'));
}

/* The `]` that ends a value, or NULL. The standard's answer is the first that is not escaped, but two things
 * put that in doubt: in Shift_JIS, GBK and Big5 a character's second byte may be `\` or `]`, and some
 * programs leave a `]` in a comment unescaped. What follows then decides, so that no charset can cost a move.
 */
static const char *find_close(const char *value, const char *end, bool is_comment)
{
    const char *utf8_end = value;
    const char *close = memchr(value, ']', (size_t)(end - value));
    while (close) {
        const char *backslashes = close;
        while (backslashes > value && backslashes[-1] == '\\')
            backslashes--;
        bool is_escaped = (close - backslashes) % 2;
        bool may_be_half_a_character = backslashes > value && (unsigned char)backslashes[-1] >= 0x80;
        if (may_be_half_a_character) {
            utf8_end += sp_utf8_span((sp_text){utf8_end, (size_t)(backslashes - utf8_end)});
            may_be_half_a_character = utf8_end < backslashes;
        }
        bool in_doubt = may_be_half_a_character || (is_comment && !is_escaped);
        if (in_doubt ? continues_as_sgf(close + 1, end) : !is_escaped)
            return close;
        const char *next = memchr(close + 1, ']', (size_t)(end - close - 1));
        if (in_doubt && (!next || closes_move(close + 1, next)))
            return close;
        close = next;
    }
    return NULL;
}

static void note(const sp_sgf_scanner *scanner, const char **fault, const char *where)
{
    if (!*fault && !scanner->is_off_main_line)
        *fault = where;
}

/* FF[1] to FF[3] allow small letters among the capitals, as in `KoMi`. A name typed all in small letters is
 * taken as if in capitals. */
static void scan_name(sp_sgf_scanner *scanner)
{
    const char *start = scanner->at, *at = start;
    int name = 0, capitals = 0;
    for (; at < scanner->end && is_name_part(*at); at++)
        if (*at < 'a' && capitals++ < 2)
            name = SP_SGF_NAME(name, *at);
    if (!capitals && at - start <= 2)
        name = SP_SGF_NAME(at - start == 2 ? at[-2] & ~0x20 : 0, at[-1] & ~0x20);
    scanner->name = name && capitals <= 2 ? name : SP_SGF_LONG_NAME;
    scanner->is_first_value = true;
    scanner->at = skip_space(at, scanner->end);
    if (scanner->at == scanner->end || *scanner->at != '[')
        note(scanner, &scanner->junk, start);
}

static bool scan_value(sp_sgf_scanner *scanner)
{
    const char *value = scanner->at + 1, *close = value + 2;
    bool is_point =
        scanner->end - value > 2 && *close == ']' && sp_is_letter(value[0]) && sp_is_letter(value[1]);
    if (!is_point || scanner->name == 'C')
        close =
            find_close(value, scanner->end, scanner->name == 'C' || scanner->name == SP_SGF_NAME('G', 'C'));
    if (!close) {
        note(scanner, &scanner->unclosed_value, value);
        scanner->at = scanner->end;
        return false;
    }
    if (scanner->name == SP_SGF_NO_NAME)
        note(scanner, &scanner->junk, value);
    if (closes_move(value, close))
        note(scanner, &scanner->move_in_text, close);
    scanner->value = (sp_text){value, (size_t)(close - value)};
    scanner->at = close + 1;
    return !scanner->is_off_main_line;
}

static bool is_root_only(int name)
{
    return name == SP_SGF_NAME('G', 'M') || name == SP_SGF_NAME('F', 'F') || name == SP_SGF_NAME('S', 'Z');
}

/* A root in the middle of a game is the next game, after one that lacks its last parenthesis. */
static bool stop_at_new_root(sp_sgf_scanner *scanner)
{
    if (!scanner->branch || !scanner->has_move || !is_root_only(scanner->name))
        return false;
    scanner->at = scanner->branch;
    return true;
}

static void scan_punctuation(sp_sgf_scanner *scanner)
{
    const char *at = scanner->at++;
    if (*at == ';') {
        scanner->branch = scanner->name == SP_SGF_NO_NAME ? scanner->branch : NULL;
    } else if (*at == '(') {
        scanner->depth++;
        scanner->branch = at;
    } else if (*at == ')') {
        scanner->depth--;
        scanner->is_off_main_line = true;
    } else {
        if (!is_space(*at))
            note(scanner, &scanner->junk, at);
        return;
    }
    scanner->node++;
    scanner->name = SP_SGF_NO_NAME;
}

bool sp_sgf_next(sp_sgf_scanner *scanner)
{
    scanner->is_first_value = false;
    while (scanner->at < scanner->end && scanner->depth) {
        if (sp_is_letter(*scanner->at)) {
            scan_name(scanner);
        } else if (*scanner->at != '[') {
            scan_punctuation(scanner);
        } else if (scan_value(scanner)) {
            if (stop_at_new_root(scanner))
                return false;
            if (sp_sgf_is_move(scanner->name)) {
                scanner->has_move = true;
                scanner->branch = NULL;
            }
            return true;
        }
    }
    return false;
}

sp_sgf_scanner sp_sgf_scan(const char *game, const char *end)
{
    return (sp_sgf_scanner){.name = SP_SGF_NO_NAME, .at = game + (*game == '('), .end = end, .depth = 1};
}

/* Tygem leaves out the root's `;`. Only a name of two capitals then counts, since prose has brackets too. */
static bool starts_root(const char *at, const char *end)
{
    if (at < end && *at == ';')
        return continues_as_sgf(at, end);
    return end - at > 2 && sp_is_capital(at[0]) && sp_is_capital(at[1]) && at[2] == '[';
}

const char *sp_sgf_find_game(const char *from, const char *end)
{
    for (const char *open; from < end && (open = memchr(from, '(', (size_t)(end - from))); from = open + 1)
        if (starts_root(skip_space(open + 1, end), end))
            return open;
    return NULL;
}

const char *sp_sgf_find_first_game(const char *from, const char *end)
{
    const char *game = sp_sgf_find_game(from, end), *stop = game ? game : end;
    const char *first = skip_space(from, stop);
    for (const char *at = first; at < stop; at = skip_space(at, stop)) {
        const char *name = skip_space(at + (*at == ';'), stop);
        /* Below the first line only a root counts, since a letter may quote a move. */
        bool is_root = stop - name > 2 && name[2] == '[' &&
                       is_root_only(SP_SGF_NAME((uint8_t)name[0], (uint8_t)name[1]));
        if (is_root || (at == first && starts_root(at, stop) && starts_property(name, stop)))
            return at;
        while (at < stop && *at != '\n')
            at++;
    }
    return game;
}

/* Whether the first node of this tree is a move and shows no sign of being a root. */
static bool starts_with_bare_move(const char *tree, const char *end)
{
    sp_sgf_scanner scanner = sp_sgf_scan(tree, end);
    bool is_move = false;
    for (size_t first = SIZE_MAX; sp_sgf_next(&scanner) && scanner.node <= first; first = scanner.node) {
        if (is_root_only(scanner.name) || scanner.node > 1)
            return is_move && scanner.node > 1;
        is_move |= sp_sgf_is_move(scanner.name);
    }
    return is_move;
}

static const char *find_move(const char *from, const char *end)
{
    for (const char *at = from; at < end && (at = memchr(at, ']', (size_t)(end - at))); at++)
        if (closes_move(from, at))
            return at;
    return NULL;
}

const char *sp_sgf_following_game(const char **strays, const sp_sgf_scanner *scanner, const char *game)
{
    const char *end = scanner->end;
    const char *next = sp_sgf_find_game(scanner->at, end);
    /* One `)` too many leaves a game's last variations outside it, where they look like games. */
    bool has_root = next && !starts_with_bare_move(game, end);
    while (has_root && next && starts_with_bare_move(next, end)) {
        sp_sgf_scanner variation = sp_sgf_scan(next, end);
        while (sp_sgf_next(&variation))
            ;
        next = sp_sgf_find_game(variation.at, end);
    }
    *strays = find_move(scanner->at, next ? next : end);
    return next;
}
