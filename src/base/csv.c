#include "base/csv.h"

#include <string.h>

#include "base/text.h"
#include "base/utf8.h"

static const char *escape(char c)
{
    return c == '"' ? "\"\"" : NULL;
}

static bool starts_formula(const char *text)
{
    text += strspn(text, " \"");
    return *text && strchr("=+-@", *text);
}

static bool is_plain(sp_text text)
{
    for (size_t i = 0; i < text.length; i++) {
        char c = text.data[i];
        if (c < ' ' || c > '~' || c == ',' || c == ';' || c == '"')
            return false;
    }
    return !text.length || (text.data[0] > '@' || sp_is_digit(text.data[0]));
}

static void add_cell(sp_buf *out, sp_text cell)
{
    char *room = sp_buf_extend(out, cell.length + 1);
    if (room)
        *(char *)mempcpy(room, cell.length ? cell.data : "", cell.length) = ',';
}

/* Where semicolons separate, a spreadsheet starts a new cell after each one, even between our quotes. */
void sp_csv_add_text(sp_buf *out, const char *text)
{
    if (is_plain(sp_text_of(text))) {
        add_cell(out, sp_text_of(text));
        return;
    }
    sp_buf cell = {0};
    sp_utf8_add_line(&cell, sp_text_of(text), escape);
    const char *rest = cell.data ? cell.data : "";
    bool is_quoted = strpbrk(rest, ",;\"");
    sp_buf_add_string(out, is_quoted ? "\"" : "");
    for (size_t length; *rest; rest += length) {
        length = strcspn(rest, ";");
        length += rest[length] == ';';
        sp_buf_add_string(out, starts_formula(rest) ? "'" : "");
        sp_buf_add(out, rest, length);
    }
    sp_buf_add_string(out, is_quoted ? "\"," : ",");
    out->failed |= cell.failed;
    sp_buf_free(&cell);
}

void sp_csv_add_number(sp_buf *out, const char *number)
{
    add_cell(out, sp_text_of(number));
}

void sp_csv_add_int(sp_buf *out, int64_t value)
{
    sp_buf_add_int(out, value);
    sp_buf_add_char(out, ',');
}

void sp_csv_end_row(sp_buf *out)
{
    if (out->length)
        out->data[out->length - 1] = '\n';
}
