#include "cli/printer.h"

#include <stdio.h>
#include <unistd.h>

#include "base/numbers.h"
#include "cli/table.h"
#include "system/clock.h"
#include "system/flags.h"

enum { BAR_WIDTH = 30, BAR_EVERY_MS = 100 };

static const char *const FINDINGS[SP_FINDINGS] = {
    [SP_FOUND_LEGAL] = "legal",
    [SP_FOUND_BLACK_WIN] = "won by Black",
    [SP_FOUND_WHITE_WIN] = "won by White",
    [SP_FOUND_NO_WINNER] = "with no winner",
    [SP_FOUND_UNCERTAIN] = "not certain",
    [SP_FOUND_AGREEMENT] = "as recorded",
    [SP_FOUND_OTHER_MARGIN] = "recorded with another margin",
    [SP_FOUND_OTHER_WINNER] = "recorded with another winner",
    [SP_FOUND_ILLEGAL] = "illegal",
    [SP_FOUND_ERROR] = "with an error",
};

static void print(FILE *to, const sp_buf *words)
{
    fwrite(sp_buf_text(words).data, 1, words->length, to);
}

void sp_printer_start(sp_printer *out, const sp_style *style, size_t total_size)
{
    *out = (sp_printer){.style = style,
                        .total_size = total_size,
                        .has_terminal = isatty(STDERR_FILENO),
                        .shares_terminal = isatty(STDOUT_FILENO)};
}

static void hide_bar(sp_printer *printer)
{
    if (printer->shows_bar)
        fputs("\r\033[K", stderr);
    printer->shows_bar = false;
}

static void show_bar(sp_printer *printer)
{
    int64_t now = sp_steady_us() / 1000;
    if (printer->shows_bar && now < printer->next_bar_at)
        return;
    printer->shows_bar = true;
    printer->next_bar_at = now + BAR_EVERY_MS;
    if (!printer->total_size) {
        fprintf(stderr, "\r%zu games", printer->games);
        return;
    }
    int percent = printer->size_done >= printer->total_size
                      ? 100
                      : (int)(100 * printer->size_done / printer->total_size);
    char bar[BAR_WIDTH + 1] = "";
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = 100 * i < percent * BAR_WIDTH ? '#' : '.';
    fprintf(stderr, "\r[%s] %3d%%  %zu games", bar, percent, printer->games);
}

void sp_printer_add(sp_printer *printer, const sp_judged *judged, size_t size)
{
    if (printer->shares_terminal || judged->complaint.length)
        hide_bar(printer);
    sp_buf heading = {0};
    if (!printer->games++ && printer->style->format == SP_FORMAT_CSV)
        sp_table_add_heading(&heading, printer->style->task);
    print(stdout, &heading);
    print(stdout, &judged->output);
    print(stderr, &judged->complaint);
    sp_buf *referrals = &printer->referrals[judged->priority];
    sp_buf_add(referrals, judged->referral.data, judged->referral.length);
    bool is_incomplete =
        heading.failed || judged->output.failed || judged->referral.failed || referrals->failed;
    sp_buf_free(&heading);
    printer->status = sp_max(printer->status, is_incomplete ? SP_EXIT_FAULT : judged->status);
    printer->size_done += size;
    for (sp_finding finding = 0; finding < SP_FINDINGS; finding++)
        printer->found[finding] += judged->found[finding];
    if (printer->has_terminal && printer->style->is_one_of_many)
        show_bar(printer);
}

static void print_summary(FILE *to, const sp_printer *printer, size_t skipped_files)
{
    fprintf(to, "%zu game%s", printer->games, printer->games == 1 ? "" : "s");
    const char *separator = ": ";
    for (sp_finding finding = 0; finding < SP_FINDINGS; finding++) {
        if (FINDINGS[finding] && printer->found[finding]) {
            fprintf(to, "%s%zu %s", separator, printer->found[finding], FINDINGS[finding]);
            separator = ", ";
        }
    }
    fputs(".\n", to);
    if (skipped_files)
        fprintf(to, "Skipped %zu file%s not named like a record.\n", skipped_files,
                skipped_files == 1 ? "" : "s");
    size_t referred = printer->found[SP_FOUND_NEED_OF_PERSON];
    if (referred)
        fprintf(to, "%zu game%s a person:\n", referred, referred == 1 ? " needs" : "s need");
    else if (printer->style->task == SP_TASK_ADJUDICATE)
        fputs(printer->style->least_priority > 1 ? "No game has that priority.\n"
                                                 : "No game needs a person.\n",
              to);
    for (size_t priority = SP_COUNT(printer->referrals); priority--;)
        print(to, &printer->referrals[priority]);
}

void sp_printer_finish(sp_printer *printer, size_t skipped_files)
{
    hide_bar(printer);
    const sp_style *style = printer->style;
    if (style->is_one_of_many && printer->games) {
        fputs(style->format == SP_FORMAT_TEXT && style->is_brief ? "\n" : "", stdout);
        fflush(stdout);
        print_summary(style->format == SP_FORMAT_TEXT ? stdout : stderr, printer, skipped_files);
    }
    for (size_t priority = 0; priority < SP_COUNT(printer->referrals); priority++)
        sp_buf_free(&printer->referrals[priority]);
}
