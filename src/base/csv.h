/* CSV that a spreadsheet can open without running any of it. Each call adds one cell to the buffer's last
 * row. */
#ifndef SP_BASE_CSV_H
#define SP_BASE_CSV_H

#include "shinpan/buffer.h"

/* Text that would be taken for a formula gets an apostrophe in front, also after a semicolon. NULL is an
 * empty cell. */
void sp_csv_add_text(sp_buf *out, const char *text);
/* A number or code of the program's own making, which may start with a sign. NULL is an empty cell. */
void sp_csv_add_number(sp_buf *out, const char *number);
void sp_csv_add_int(sp_buf *out, int64_t value);
void sp_csv_end_row(sp_buf *out);

#endif
