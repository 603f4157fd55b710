/* Prints judged games, with a progress bar on a terminal and a summary at the end. For one thread at a time.
 */
#ifndef SP_CLI_PRINTER_H
#define SP_CLI_PRINTER_H

#include "cli/judged.h"

typedef struct sp_printer {
    const sp_style *style;
    size_t total_size, size_done; /* bytes of input; the total is 0 if unknown */
    size_t games, found[SP_FINDINGS];
    sp_buf referrals[SP_PRIORITY_WRONG_WINNER + 1]; /* by priority */
    int status;                                     /* the gravest so far */
    bool has_terminal, shares_terminal, shows_bar;
    int64_t next_bar_at;
} sp_printer;

void sp_printer_start(sp_printer *out, const sp_style *style, size_t total_size);
/* `size` is the game's share of the input. */
void sp_printer_add(sp_printer *printer, const sp_judged *judged, size_t size);
/* Prints the summary if there were many games, and frees the printer's memory. */
void sp_printer_finish(sp_printer *printer, size_t skipped_files);

#endif
