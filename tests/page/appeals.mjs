// A correction changes what the referee changed, and nothing else.
import assert from "node:assert/strict";

import { record } from "./games.mjs";
import { api, namesOf, scenario, sign } from "./harness.mjs";
import { COUNTING, fail, hold } from "./network.mjs";

export async function appealAgainst(user, fields) {
  const ruling = await api("rulings", { sgf: record(), ...fields });
  await user.visit(`rulings/${ruling.id}`);
  await user.press("Hear an appeal");
  await user.type("Grounds", "Why");
  return ruling;
}

scenario("a correction has the names in its form, not the file's", async (user) => {
  await user.open(record("BR[3d]"));
  await user.press("Issue the ruling");
  await user.holds("Black's name", "Ishi Yuki");
  await user.fill({ "Black's name": "Ann", "White's name": "" });
  assert.deepEqual(namesOf(await sign(user, "Black wins by 3.5")), ["Ann", null]);
  await user.press("Hear an appeal");
  await user.holds("Black's name", "Ann");
  await user.sees("Give the grounds.");
  await user.fill({ Komi: "4.5", Grounds: "Komi", "Black's rank": "" });
  const correction = await sign(user, "White wins by 0.5");
  assert.deepEqual([namesOf(correction), correction.players.black.rank], [["Ann", null], null]);
});

for (const [result, code, fields] of [
  ["White wins on time", "W+T", { declared: { reason: "time", winner: "white" } }],
  ["White wins by forfeit", "W+F", { override: { result: "W+F" } }],
  ["Black wins by 0.5", "B+0.5", { override: { dead: [] } }],
])
  scenario(`an appeal that only mends the reference keeps ${code}`, async (user) => {
    const mend = fail(COUNTING);
    const { id } = await appealAgainst(user, { reference: "a/1", ...fields });
    await user.type("Reference", "a/2");
    await user.reads("Not counted");
    await user.cannot("Sign");
    mend();
    await user.press("Try again");
    const { outcome, reference, supersedes, found } = await sign(user, result);
    assert.deepEqual([outcome.result, reference, supersedes], [code, "a/2", id]);
    assert.equal(found?.outcome.result, fields.override && "B+3.5");
  });

scenario(
  "an appeal may have the board counted after a loss on time, or withdraw the ruling",
  async (user) => {
    await appealAgainst(user, { sgf: record("RE[W+T]") });
    await user.reads("White wins on time");
    await user.choose("Result", "Count the board afresh");
    await sign(user, "Black wins by 3.5");
    await user.press("Hear an appeal");
    await user.choose("Result", "Withdraw the ruling");
    await user.type("Grounds", "Wrong table");
    assert.equal((await sign(user, "Withdrawn")).outcome.reason, "withdrawn");
  },
);

scenario("a file that is opened during an appeal makes the correction", async (user) => {
  const { id } = await appealAgainst(user, { players: { black: "Ann", white: "Bo" } });
  const release = hold(COUNTING);
  await user.open(record("RE[W+R]"), "drop");
  await user.reads("Counting…");
  release();
  const correction = await sign(user, "White wins by resignation");
  assert.deepEqual(
    [correction.supersedes, correction.grounds, namesOf(correction)],
    [id, "Why", ["Ann", "Bo"]],
  );
  await user.open(record(), "drop");
  await user.press("Issue the ruling");
  assert.equal((await sign(user, "Black wins by 3.5")).supersedes, null);
});

scenario("stones that are placed or edited during an appeal make the correction", async (user) => {
  const { id } = await appealAgainst(user, { rules: { preset: "japanese", suicide: true } });
  await user.press("Place stones");
  await user.sees("This is the appeal");
  await user.press("Cancel");
  await user.press("Edit the stones");
  await user.press("White");
  await user.tap("A3");
  await user.press("Count");
  const { supersedes, grounds, position, rules } = await sign(user, "Black wins by 2.5");
  assert.deepEqual([supersedes, grounds, position.board[2], rules.suicide], [id, "Why", "..XXOOO", true]);
});

scenario("an appeal that another referee has heard first signs nothing", async (user) => {
  const { id } = await appealAgainst(user, {});
  await user.reads("Black wins by 3.5");
  const first = await api("rulings", { supersedes: id, grounds: "First", komi: 6.5 });
  await user.press("Sign: Black wins by 3.5");
  await user.sees("has been replaced in the meantime");
  assert.equal((await api(`rulings/${id}`)).current, first.id);
});

scenario(
  "an appeal that is set aside takes no other game, and one that is discarded starts anew",
  async (user) => {
    const { id } = await appealAgainst(user, {});
    await user.press("Set aside");
    await user.open(record("RE[W+R]"));
    await user.press("Issue the ruling");
    assert.equal((await sign(user, "White wins by resignation")).supersedes, null);
    await user.visit(`rulings/${id}`);
    await user.press("Hear an appeal");
    await user.holds("Grounds", "Why");
    await user.press("Discard");
    await user.press("Hear an appeal");
    await user.holds("Grounds", "");
  },
);
