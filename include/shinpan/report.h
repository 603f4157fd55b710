/* shinpan/report.h: a referee's answer for people and for other Go programs. */
#ifndef SHINPAN_REPORT_H
#define SHINPAN_REPORT_H

#include "shinpan/buffer.h"
#include "shinpan/estimate.h"
#include "shinpan/ruling.h"

typedef enum sp_report_format { SP_REPORT_TEXT, SP_REPORT_SVG, SP_REPORT_SGF } sp_report_format;

/* What to report on. The first of `ruling`, `score`, `estimate`, `validation` and `game` that is not NULL is
 * shown. For an earlier move of a game, pass it after sp_game_rewind. */
typedef struct sp_report {
    const sp_ruling *ruling;
    const sp_score *score;
    const sp_validation *validation;
    const sp_game *game;
    const sp_record *record; /* the players, event, date and recorded result; may be NULL */
    sp_points dead;          /* only with `game`: stones marked so far */
    const sp_estimate *estimate;
    sp_spare spare1, spare2, spare3, spare4, spare5, spare6, spare7, spare8;
} sp_report;

/* Appends UTF-8 that ends in a newline. Fails only for lack of memory. */
SP_API SP_MUST_USE bool sp_report_write(sp_buf *out, const sp_report *report, sp_report_format format,
                                        sp_error *err);

/* A result as pairing programs and rating lists spell it. Static strings; NULL where one has no code. */
typedef struct sp_result_codes {
    const char *opengotha; /* in its XML: `RESULT_BLACKWINS` */
    const char *pairgoth;  /* its `res`: `b`. There `0` is "both lose", not a draw */
    const char
        *egf[SP_COLORS]; /* each player's sign in an EGF table: `+`, `-` or `=`; `!` means by default */
} sp_result_codes;

SP_API sp_result_codes sp_result_codes_of(sp_result result);

#endif
