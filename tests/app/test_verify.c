/* What no request can bring about: a ruling that is soundly signed, but about another game than was played.
 */
#include <string.h>

#include "app/folder/verify.h"
#include "app/parts.h"
#include "app/rulings/draft.h"
#include "support/rulings.h"
#include "support/stores.h"

static const char CREATED[] = "1 1000 host - k1 created 3 3 13 0 0 0 black - 0 - 0 Bbb japanese";

static struct signed_game {
    const char *name, *rules, *diagram, *moves;
    bool verifies;
} GAMES[] = {
    {"the game that was played", "japanese", ". . . / . . . / . . .", "B2", true},
    {"a stone that was never there", "japanese", "X . . / . . . / . . .", "B2", false},
    {"another move", "japanese", ". . . / . . . / . . .", "A2", false},
    {"a move more", "japanese", ". . . / . . . / . . .", "B2 A1", false},
    {"other rules", "korean", ". . . / . . . / . . .", "B2", false},
};

static void a_ruling_must_be_about_the_stored_game(void **state)
{
    const struct signed_game *game = *state;
    sp_error err;
    sp_call call = {.caller = &sp_operator, .arena = test_arena()};
    assert_true(sp_app_open(&call.app, &(sp_app_options){.folder = new_folder(), .use = SP_APP_SERVE}, &err));
    sp_text event = sp_text_of(CREATED);
    sp_provenance provenance = {.id = sp_id_new(),
                                .owner = {"k1"},
                                .game = sp_id_new(),
                                .event_count = 1,
                                .events_hash = sp_sha256_of_pieces(&event, 1, NULL, 0)};
    assert_int_equal(commit_event(call.app->store, provenance.game.text, 0, CREATED, "finished"), SP_OK);
    sp_case question = case_of(game->rules, game->diagram, game->moves);
    question.declared = (sp_result){SP_REASON_RESIGNATION, SP_BLACK, 0};
    sp_ruling ruling = ruling_on(&question);
    sp_unsigned_ruling drafted;
    assert_true(sp_rulings_draft(&drafted, &call, provenance, &(sp_personal){0}, &question, &ruling, &err));
    assert_true(sp_store_commit(&(sp_earlier){0}, call.app->store, call.arena,
                                &(sp_change){.ruling = &drafted.change}, &err));

    sp_verifier verifier;
    assert_true(sp_verifier_init(&verifier, 0, &err) && sp_verifier_trust_store(&verifier, call.app, &err));
    assert_int_equal(sp_verifier_add_store(&verifier, call.app, &err), game->verifies);
    assert_true(game->verifies || strstr(err.message, "its game is not the one"));
    sp_verifier_free(&verifier);
    sp_app_close(call.app);
}

int main(void)
{
    return RUN_CASES(GAMES, a_ruling_must_be_about_the_stored_game);
}
