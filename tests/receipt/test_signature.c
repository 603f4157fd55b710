#include <sodium.h>
#include <string.h>

#include "receipt/signature.h"
#include "support/support.h"

/* The example key of RFC 8037, appendix A. */
static sp_signer example_signer(void)
{
    uint8_t seed[SP_KEY_BYTES];
    sp_signer signer;
    assert_true(sodium_init() >= 0);
    assert_true(
        sp_hex_parse(seed, sp_text_of("9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60")));
    sp_signer_init(&signer, seed);
    return signer;
}

static void a_key_is_named_as_the_rfc_names_it(void **state)
{
    (void)state;
    sp_public_key key = example_signer().public_key;
    assert_string_equal(key.x, "11qYAYKxCrfVS_7TyWQHOg7hcvPapiMlrwIaaPcHURo");
    assert_string_equal(key.kid, "kPrK_qmxVWaYVA9wwBF6Iuo3vVzz7TxHCTwXBygrS4k");
}

/* The spare bits of base64's last character matter too, since a receipt is chained by its bytes. */
static void no_character_of_a_receipt_can_change_or_go(void **state)
{
    (void)state;
    sp_signer signer = example_signer();
    sp_key_set keys = {&signer.public_key, 1};
    const sp_public_key *key;
    sp_text receipt, payload;
    sp_error err;
    assert_true(sp_receipt_sign(&receipt, test_arena(), &signer, sp_text_of("B+3.5"), &err));
    assert_true(sp_receipt_check(&key, keys, receipt, &err));
    assert_true(sp_receipt_payload(&payload, test_arena(), receipt, &err));
    assert_string_equal(payload.data, "B+3.5");
    for (size_t at = 0; at < receipt.length; at++) {
        char *changed = sp_arena_copy(test_arena(), receipt);
        changed[at]++;
        assert_false(sp_receipt_check(&key, keys, sp_text_of(changed), &err));
        assert_false(sp_receipt_check(&key, keys, (sp_text){receipt.data, at}, &err));
    }
}

static void pieces_hash_by_their_bounds_too(void **state)
{
    (void)state;
    const sp_text ab_c[] = {{"ab", 2}, {"c", 1}}, a_bc[] = {{"a", 1}, {"bc", 2}};
    static const char FRAMED[] = "\0\0\0\0\0\0\0\2ab\0\0\0\0\0\0\0\1c";
    assert_string_equal(sp_sha256_of_pieces(ab_c, 1, ab_c + 1, 1).text,
                        sp_sha256_hex((sp_text){FRAMED, sizeof FRAMED - 1}).text);
    assert_string_not_equal(sp_sha256_of_pieces(ab_c, 2, NULL, 0).text,
                            sp_sha256_of_pieces(a_bc, 2, NULL, 0).text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_is_named_as_the_rfc_names_it),
        cmocka_unit_test(no_character_of_a_receipt_can_change_or_go),
        cmocka_unit_test(pieces_hash_by_their_bounds_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
