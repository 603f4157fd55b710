/* verify. */
#include <inttypes.h>
#include <string.h>

#include "app/folder/verify.h"
#include "base/utf8.h"
#include "cli/stored.h"
#include "system/input.h"

enum { LARGEST_ANSWER = 4 * SP_MAX_BODY };

/* A JSON answer may be spread over lines, as jq prints it. It ends at the first closer in column one. */
static bool take_answer(sp_verifier *verifier, sp_reader *reader, sp_text line, sp_receipt_taker *take,
                        sp_error *err)
{
    sp_buf json = {0};
    sp_buf_add(&json, line.data, line.length);
    bool fine = true;
    char closer = line.data[0] == '{' ? '}' : ']';
    for (bool ended = line.data[line.length - 1] == closer; !ended && fine && json.length < LARGEST_ANSWER;) {
        fine = sp_reader_line(&line, reader, err);
        ended = !fine || !line.data || (line.length && line.data[0] == closer);
        sp_buf_add_char(&json, '\n');
        if (fine && line.data)
            sp_buf_add(&json, line.data, line.length);
    }
    fine = fine &&
           (json.failed ? sp_fail_memory(err) : sp_verifier_unwrap(verifier, sp_buf_text(&json), take, err));
    sp_buf_free(&json);
    return fine;
}

/* Takes the first `length` bytes of `pending` as a receipt. */
static bool flush(sp_verifier *verifier, sp_buf *pending, size_t length, sp_receipt_taker *take,
                  sp_error *err)
{
    if (pending->failed)
        return sp_fail_memory(err);
    if (!length)
        return true;
    bool is_taken = take(verifier, (sp_text){pending->data, length}, err);
    memmove(pending->data, pending->data + length, pending->length - length);
    sp_buf_truncate(pending, pending->length - length);
    return is_taken;
}

/* A receipt may be broken into lines, so it lasts until it is whole or the next one starts. */
static bool take_piece(sp_verifier *verifier, sp_buf *pending, sp_text line, sp_receipt_taker *take,
                       sp_error *err)
{
    size_t before = pending->length;
    sp_receipt_add_piece(pending, line);
    sp_text all = sp_buf_text(pending);
    if (before && sp_receipt_starts((sp_text){all.data + before, all.length - before}) &&
        !flush(verifier, pending, before, take, err))
        return false;
    return (!sp_receipt_is_whole(sp_buf_text(pending)) && pending->length < LARGEST_ANSWER) ||
           flush(verifier, pending, pending->length, take, err);
}

static bool take_lines(sp_verifier *verifier, sp_reader *reader, sp_receipt_taker *take, sp_error *err)
{
    sp_buf pending = {0};
    sp_text line;
    bool fine = true;
    while (fine && (fine = sp_reader_line(&line, reader, err)) && line.data) {
        line = sp_text_trim(sp_utf8_skip_mark(line));
        if (line.length && (line.data[0] == '{' || line.data[0] == '['))
            fine = flush(verifier, &pending, pending.length, take, err) &&
                   take_answer(verifier, reader, line, take, err);
        else
            fine = take_piece(verifier, &pending, line, take, err);
    }
    fine = fine && flush(verifier, &pending, pending.length, take, err);
    sp_buf_free(&pending);
    return fine;
}

/* With no `take`, the file is a JSON Web Key Set. */
static bool read_file(sp_verifier *verifier, const char *path, sp_receipt_taker *take, sp_error *err)
{
    sp_reader reader;
    sp_text all;
    bool fine = sp_reader_open(&reader, strcmp(path, "-") == 0 ? NULL : path, LARGEST_ANSWER, err);
    if (fine) {
        fine = take ? take_lines(verifier, &reader, take, err)
                    : sp_reader_all(&all, &reader, err) && sp_verifier_trust_jwks(verifier, all, err);
        sp_reader_close(&reader);
    }
    if (fine || err->code == SP_E_NOT_VERIFIED)
        return fine;
    sp_error cause = *err;
    return sp_fail(err, cause.code, "%s: %s", path, cause.message);
}

static bool read_kept(sp_verifier *verifier, const char *path, sp_error *err)
{
    return !path || (read_file(verifier, path, sp_verifier_keep, err) &&
                     (verifier->kept_count || verifier->chain.hash.text[0] ||
                      sp_fail(err, SP_E_BAD_VALUE, "%s has no receipt in it", path)));
}

/* `app` is NULL if there are both keys and files. */
static bool check(sp_verifier *verifier, sp_app *app, const sp_arguments *arguments, sp_error *err)
{
    const char *jwks = sp_flag_value(arguments, "jwks");
    if (!(jwks ? read_file(verifier, jwks, NULL, err) : sp_verifier_trust_store(verifier, app, err)) ||
        !read_kept(verifier, sp_flag_value(arguments, "receipt"), err) ||
        (!arguments->operand_count && !sp_verifier_add_store(verifier, app, err)))
        return false;
    for (size_t i = 0; i < arguments->operand_count; i++)
        if (!read_file(verifier, arguments->operands[i],
                       sp_flag_is_set(arguments, "each") ? sp_verifier_add_alone : sp_verifier_add, err))
            return false;
    if (sp_verifier_conclude(verifier, err))
        return true;
    sp_error finding = *err;
    bool may_be_a_round =
        verifier->unchecked.names[0] && verifier->chain.is_broken && !verifier->chain.breaker_fault[0];
    return may_be_a_round &&
           sp_fail(err, finding.code, "%.300s (if this is a list of only some rulings, pass --each)",
                   finding.message);
}

static void print_findings(const sp_verifier *verifier)
{
    if (!verifier->count) {
        puts("Verified 0 rulings: the log is empty.");
        return;
    }
    if (verifier->is_lone_receipt && verifier->count > 1)
        printf("Verified %" PRId64 " receipts, each by itself, which says nothing of the log around them.\n",
               verifier->count);
    else if (verifier->is_lone_receipt)
        printf("Verified 1 receipt by itself, which says nothing of the log around it.\n");
    else
        printf("Verified %" PRId64 " ruling%s, in an unbroken chain from ruling %" PRId64 ".\n",
               verifier->count, verifier->count == 1 ? "" : "s", verifier->after + 1);
    if (verifier->game_count)
        printf("The events of %" PRId64 " finished game%s are as they were signed.\n", verifier->game_count,
               verifier->game_count == 1 ? "" : "s");
    printf("Ruling %" PRId64 " (%s) is %s, and its receipt's SHA-256 is %s.\n", verifier->last_sequence,
           verifier->last_id.text, verifier->last_result, verifier->last_hash.text);
    if (verifier->kept_count)
        printf("The log agrees with the kept receipt of ruling %" PRId64 ".\n",
               verifier->kept[verifier->kept_count - 1].sequence);
    if (verifier->unchecked.names[0])
        printf("Not checked, since the receipt cannot show them: %s.\n", verifier->unchecked.names);
}

static bool verify(sp_app *app, const sp_arguments *arguments, sp_error *err)
{
    int64_t after = 0;
    if (!sp_flag_int(&after, arguments, "after", 0, INT64_MAX - 1, err))
        return false;
    if (sp_flag_is_set(arguments, "each") &&
        (!arguments->operand_count || after || sp_flag_is_set(arguments, "receipt")))
        return sp_fail(err, SP_E_BAD_VALUE,
                       "--each needs a FILE, and goes with neither --after nor --receipt");
    sp_verifier verifier;
    bool verified = sp_verifier_init(&verifier, after, err) && check(&verifier, app, arguments, err);
    if (verified)
        print_findings(&verifier);
    sp_verifier_free(&verifier);
    return verified;
}

static bool run(int *status, const sp_arguments *arguments, sp_error *err)
{
    (void)status;
    if (arguments->operand_count && sp_flag_is_set(arguments, "jwks"))
        return verify(NULL, arguments, err);
    if (sp_with_store(SP_APP_READ, verify, arguments, err))
        return true;
    if (arguments->operand_count && err->code == SP_E_NOT_FOUND)
        sp_error_set(err, SP_E_BAD_VALUE,
                     "say whose signatures to trust: save /.well-known/jwks.json and pass --jwks");
    return false;
}

const sp_command sp_verify_command = {
    .name = "verify",
    .operands = "[FILE...]",
    .summary = "Check a receipt, an exported log or a whole store, offline",
    .details = "It checks each signature and the chain, replays each game and adds up its signed ownership.\n"
               "The FILEs, in order, are one log: receipts one a line, or rulings as the API answers them.\n"
               "`-` is standard input. With no FILE it checks the store, and the events of its games.\n"
               "Only a receipt that someone kept can show that a log was cut short or wholly rewritten.\n",
    .examples = "shinpan verify --jwks jwks.json ruling.json\n"
                "shinpan verify --jwks jwks.json --receipt kept.txt log.txt\n"
                "shinpan verify --data data\n",
    .flags =
        (const sp_flag[]){
            {"jwks", "FILE", "the public keys to trust, in place of the store's own", NULL, false},
            {"receipt", "FILE", "receipts that someone kept, which the log must have", NULL, false},
            {"after", "N", "the log starts after the ruling with this sequence", NULL, false},
            {"each", NULL, "the FILEs are no whole log, but some of its rulings, such as a round", NULL,
             false},
            SP_DATA_FLAG,
            SP_DATABASE_FLAG,
            {0}},
    .run = run,
};
