#include "shinpan/report.h"

sp_result_codes sp_result_codes_of(sp_result result)
{
    /* OpenGotha's "by default" marks a game that was not played, so a loss by an illegal move is not one. */
    bool by_default = result.reason == SP_REASON_FORFEIT;
    const char *win = by_default ? "+!" : "+", *loss = by_default ? "-!" : "-";
    if (result.winner == SP_BLACK)
        return (sp_result_codes){
            by_default ? "RESULT_BLACKWINS_BYDEF" : "RESULT_BLACKWINS", "b", {NULL, win, loss}};
    if (result.winner == SP_WHITE)
        return (sp_result_codes){
            by_default ? "RESULT_WHITEWINS_BYDEF" : "RESULT_WHITEWINS", "w", {NULL, loss, win}};
    if (result.reason == SP_REASON_COUNT || result.reason == SP_REASON_DRAW)
        return (sp_result_codes){"RESULT_EQUAL", "=", {NULL, "=", "="}};
    if (result.reason == SP_REASON_BOTH_LOSE)
        return (sp_result_codes){"RESULT_BOTHLOSE", "0", {NULL, "-", "-"}};
    if (result.reason == SP_REASON_BOTH_ABSENT)
        return (sp_result_codes){"RESULT_BOTHLOSE_BYDEF", "0", {NULL, "-!", "-!"}};
    if (result.reason == SP_REASON_BOTH_WIN)
        return (sp_result_codes){"RESULT_BOTHWIN", "#", {NULL, "+", "+"}};
    if (result.reason == SP_REASON_NO_RESULT)
        return (sp_result_codes){NULL, "X", {NULL}};
    return (sp_result_codes){"RESULT_UNKNOWN", "?", {NULL}};
}
