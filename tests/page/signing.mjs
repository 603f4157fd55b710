// The page signs what it shows.
import assert from "node:assert/strict";

import { MARKUP, record, TYGEM, UNSETTLED } from "./games.mjs";
import { api, lastSequence, namesOf, scenario, sign } from "./harness.mjs";
import { alter, COUNTING, fail, hold, lose, SIGNING } from "./network.mjs";
import { eventually } from "./user.mjs";

const OVERRULE = "I decide as referee…";

async function openForm(user, game = record()) {
  await user.open(game);
  await user.reads("Black wins by 3.5");
  await user.press("Issue the ruling");
}

scenario("a komi that is typed just before signing is the one that is shown and signed", async (user) => {
  await user.open(record());
  await user.reads("Black wins by 3.5");
  const release = hold(COUNTING);
  await user.type("Komi", "16,5");
  await user.press("Issue the ruling");
  await user.reads("Counting…");
  await user.cannot("Sign");
  await user.misses("B+3.5");
  release();
  const { outcome, komi } = await sign(user, "White wins by 12.5");
  assert.deepEqual([outcome.result, komi], ["W+12.5", 16.5]);
});

for (const [how, upset] of Object.entries({ "is slow": hold, fails: fail }))
  scenario(`nothing can be signed after a tap while the recount ${how}`, async (user) => {
    await openForm(user);
    const mend = upset(COUNTING);
    await user.tap("A3");
    await user.reads(upset === hold ? "Counting…" : "Not counted");
    await user.cannot("Sign");
    mend();
    if (upset === fail) await user.press("Try again");
    const { outcome, score } = await sign(user, "Black wins by 0.5");
    assert.deepEqual([outcome.result, score.dead], ["B+0.5", []]);
  });

scenario("a late answer never replaces a newer one", async (user) => {
  await openForm(user);
  const release = hold(/adjudicate\?.*komi=9 /);
  await user.type("Komi", "9");
  await eventually(() => assert.ok(release.count));
  await user.type("Komi", "2");
  await user.reads("Black wins by 2");
  release();
  assert.equal((await sign(user, "Black wins by 2")).komi, 2);
});

scenario("a result that is not the one shown is refused, and nothing is stored", async (user) => {
  const before = await lastSequence();
  const mend = alter(COUNTING, (text) =>
    text.replace('"B+3.5","winner":"black","margin":3.5', '"B+8.5","winner":"black","margin":8.5'),
  );
  await user.open(record());
  await user.press("Issue the ruling");
  await user.reads("Black wins by 8.5");
  mend();
  await user.press("Sign: Black wins by 8.5");
  await user.sees("Nothing was signed");
  await user.reads("Black wins by 3.5");
  assert.equal(await lastSequence(), before);
});

scenario("a step button after a new komi shows the recount", async (user) => {
  await openForm(user);
  const release = hold(COUNTING);
  await user.type("Komi", "6.5");
  await user.press("Previous move");
  await user.sees("Move 30 of 31");
  await user.reads("Counting…");
  release();
  await user.reads("White wins by 2.5");
  await user.finds("[data-count]", ["W+1.5", "W+2.5"]);
});

scenario("an empty or wrong komi is not counted, and its message goes with it", async (user) => {
  await openForm(user);
  await user.type("Komi", "");
  await user.sees("Type a number under Komi.");
  await user.cannot("Sign");
  await user.type("Komi", "6.3");
  await user.sees("Komi must be a multiple of 0.5.");
  await user.type("Komi", "6");
  await user.reads("White wins by 2");
  await user.misses("Komi must");
});

scenario("issuing again after Back, or from the same file, is warned of", async (user) => {
  await openForm(user);
  const first = await sign(user, "Black wins by 3.5");
  await user.back();
  await user.sees(`This game already has ruling ${first.sequence}`);
  await user.reads("Black wins by 3.5");
  await user.cannot("Sign: …");
  await openForm(user);
  await user.type("Komi", "1.5");
  await user.reads("Black wins by 2.5");
  await user.cannot("Sign: …");
  await user.press(`Correct ruling ${first.sequence} instead`);
  await user.type("Grounds", "komi");
  assert.equal((await sign(user, "Black wins by 2.5")).supersedes, first.id);
});

scenario("a ruling from another desk for the same table and player is warned of", async (user) => {
  const other = await api("rulings", { reference: "d/1", result: "W+R", players: { white: "ishi yuki" } });
  await openForm(user);
  await user.type("Reference", "d/1");
  await user.sees(`This game already has ruling ${other.sequence}`);
  await user.cannot("Sign: …");
  await user.tick("This is another game");
  assert.equal((await sign(user, "Black wins by 3.5")).supersedes, null);
});

scenario("while signing is slow or its reply is lost, the form is frozen and signs once", async (user) => {
  const before = await lastSequence();
  await openForm(user);
  await user.type("Black's name", MARKUP);
  const release = hold(SIGNING);
  await user.press("Sign: Black wins by 3.5");
  await user.sees("Signing: Black wins by 3.5");
  await user.cannot("Komi");
  await user.tap("A3");
  await eventually(async () => assert.equal(await lastSequence(), before + 1));
  await user.reload();
  release();
  const mend = lose(SIGNING);
  await user.press("Send it again");
  await user.sees("cannot be reached");
  await user.reads("Black wins by 3.5");
  await user.cannot("Black's name");
  mend();
  await user.press("Send it again");
  const ruling = await api(`rulings/${await user.ruling()}`);
  await user.sees(MARKUP);
  assert.deepEqual([ruling.sequence, await lastSequence()], [before + 1, before + 1]);
  assert.deepEqual(namesOf(ruling), [MARKUP, "Ōta"]);
});

scenario("an overruled group leaves Shinpan's own result as Shinpan's", async (user) => {
  await openForm(user);
  await user.tap("G1");
  await user.sees("Stones that cannot be captured count as alive");
  await user.tap("G1", "A3");
  await user.reads("Black wins by 0.5");
  await user.tick(OVERRULE);
  await user.sees("Shinpan found: Black wins by 3.5");
  const { found } = await sign(user, "Black wins by 0.5");
  assert.deepEqual([found.outcome.result, found.dead], ["B+3.5", ["A3"]]);
  await user.sees("Shinpan found: Black wins by 3.5");
});

scenario("a doubtful group that is tapped twice gives the first count", async (user) => {
  // Whatever the model thinks, the page is told that these two chains are one doubtful group.
  const group = { stones: ["A3", "G1"], color: "white", status: "dead", basis: "model", confidence: 0.6 };
  const mend = alter(/^POST \/v1\/adjudicate\S* \{"rules":"chinese","komi":0.5/, (text) => {
    const verdict = JSON.parse(text);
    if (verdict.score.dead_source === "detected")
      Object.assign(verdict.score, { doubtful: [group], dead: group.stones });
    return JSON.stringify(verdict);
  });
  await user.open({ rules: "chinese", komi: 0.5, sgf: record() });
  await user.reads("Black wins by 4.5");
  await user.finds("[data-points='A3 G1'] p", [
    "The white group at A3 is judged dead, with a confidence of 60%.",
  ]);
  await user.tap("A3");
  await user.finds(".board .mark.dead", []);
  await user.tap("A3");
  await user.finds(".board .mark.dead", ["", ""]);
  await user.reads("Black wins by 4.5");
  mend();

  await user.open(UNSETTLED);
  await user.sees("Winner not certain");
  const first = await user.texts(".headline, .counts, .doubts");
  await user.tap("A8");
  await user.sees("Shinpan found");
  await user.tap("D9");
  await user.finds(".headline, .counts, .doubts", first);
});

scenario("two quick taps undo each other while the first is on its way", async (user) => {
  await openForm(user);
  const release = hold(COUNTING);
  await user.tap("A3", "A3");
  release();
  assert.equal((await sign(user, "Black wins by 3.5")).score.dead_source, "detected");
});

scenario("a board that is entered by hand asks for its rules, komi and prisoners", async (user) => {
  await openForm(user, record());
  await user.press("Place stones");
  for (const box of ["Rules", "Komi", "Taken by Black", "Taken by White"]) await user.holds(box, "");
  assert.equal(await user.count(".stone"), 0);
  await user.choose("Size", "9×9");
  await user.tap("E5");
  await user.sees("Choose the rules.");
  await user.cannot("Count");
  await user.choose("Rules", "Japanese");
  await user.sees("Type a number under Komi.");
  await user.fill({ Komi: "5.5", "Taken by Black": "3" });
  await user.sees("Type a number under Taken by White.");
  await user.cannot("Count");
  await user.type("Taken by White", "0");
  await user.press("Count");
  await user.choose("Result", "White wins by resignation");
  await user.press("Issue the ruling");
  const { rules, komi, position } = await sign(user, "White wins by resignation");
  assert.deepEqual([rules.preset, komi, position.captures], ["japanese", 5.5, { black: 3, white: 0 }]);
});

scenario("a new komi leaves the rules of a Tygem file as they were", async (user) => {
  await user.open(TYGEM);
  await user.holds("Rules", "japanese");
  await user.type("Komi", "7.5");
  await user.sees("Japanese rules · komi 7.5");
  await user.sees("change them under Rules");
  await user.press("Issue the ruling");
  const { rules, komi } = await sign(user, "Black wins by resignation");
  assert.deepEqual([rules.preset, komi], ["japanese", 7.5]);
});

scenario("rules that were only guessed are confirmed before a count is signed on them", async (user) => {
  await user.open(record().replace("RU[Japanese]", ""));
  await user.holds("Rules", "japanese");
  await user.type("Komi", "7.5");
  await user.reads("White wins by 3.5");
  await user.press("Issue the ruling");
  await user.sees("The file names no rules.");
  await user.cannot("Sign: …");
  await user.press("Confirm the rules and komi");
  assert.equal((await sign(user, "White wins by 3.5")).rules.preset, "japanese");
});

scenario("a slip and a no-show are recorded with no board", async (user) => {
  await user.press("Slip");
  await user.cannot("Sign");
  await user.choose("Result", "White wins on points, as reported");
  await user.fill({ Margin: "3.5", Komi: "6.5", "Black's name": "Bo", "White's name": "Eva" });
  const slip = await sign(user, "White wins by 3.5");
  assert.deepEqual([slip.outcome.result, slip.score, namesOf(slip)], ["W+3.5", null, ["Bo", "Eva"]]);
  await user.press("Next slip");
  await user.choose("Result", "Black wins by forfeit, or a no-show");
  const noShow = await sign(user, "Black wins by forfeit");
  assert.deepEqual([noShow.outcome.result, noShow.komi, namesOf(noShow)], ["B+F", 6.5, [null, null]]);
});
