#include "base/csv.h"

#include <string.h>

#include "base/utf8.h"

static const char *escape(char c)
{
    return c == '"' ? "\"\"" : NULL;
}

void sp_csv_add_text(sp_buf *out, const char *text)
{
    sp_buf cell = {0};
    sp_utf8_add_line(&cell, sp_text_of(text), escape);
    sp_text shown = sp_text_trim(sp_buf_text(&cell));
    /* Some spreadsheets split at a semicolon, after which a formula could start. */
    bool is_quoted = cell.length && strpbrk(cell.data, ",;\"");
    sp_buf_add_string(out, is_quoted ? "\"" : "");
    sp_buf_add_string(out, shown.length && strchr("=+-@", shown.data[0]) ? "'" : "");
    sp_buf_add(out, cell.data, cell.length);
    sp_buf_add_string(out, is_quoted ? "\"," : ",");
    out->failed |= cell.failed;
    sp_buf_free(&cell);
}

void sp_csv_add_number(sp_buf *out, const char *number)
{
    sp_buf_add_string(out, number);
    sp_buf_add_char(out, ',');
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
