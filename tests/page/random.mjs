// Whatever is done, and however the network behaves, the signed result, terms and names are the form's.
import assert from "node:assert/strict";

import { record } from "./games.mjs";
import { api, scenario } from "./harness.mjs";
import { COUNTING, fail, hold, mendNetwork } from "./network.mjs";
import { eventually } from "./user.mjs";

const SEEDS = (process.env.SEEDS ?? "1,2").split(",").map(Number);
const [RULINGS, ACTIONS] = [5, 7];

function picker(seed) {
  let state = seed * 7919;
  return (choices) => choices[(state = (state * 48271) % 2147483647) % choices.length];
}

const NAMES = ["Ann", "Bo", "", "é&+"];
const ENDS = ["Count the board afresh", "Count the board afresh", "White wins on time", "Both lose"];

async function openForm(user) {
  await user.control("Komi");
  await user.page.evaluate(() => document.querySelector("[data-leads^='#form']")?.click());
}

const actions = (user, pick) => [
  () => user.type("Komi", pick(["0", "3", "6.5", "-2.5"])),
  () => user.choose("Rules", pick(["Chinese", "Japanese", "AGA"])),
  () => user.tap(pick(["A3", "A3", "G1", "B1"])),
  () => user.tap("A3"),
  () => user.choose("Result", pick(ENDS)),
  () => user.type(pick(["Black's name", "White's name"]), pick(NAMES)),
  () => user.page.evaluate(() => document.querySelector(".check input")?.click()),
  () => user.page.evaluate(() => document.querySelector(".stepper button")?.click()),
  () => pick([hold, fail])(COUNTING),
  () => mendNetwork(),
  () => (mendNetwork(), user.reload()),
  async () => {
    mendNetwork();
    await user.open(record(pick(["", "RE[W+R]", "BR[2k]"])), "drop");
    await user.sees("rules · komi");
    await openForm(user);
  },
];

/** Runs in the browser. Signs at the first moment that the page allows, and says what it showed just then. */
function signAtOnce() {
  const named = (selector, text) =>
    [...document.querySelectorAll(selector)].find((e) => e.textContent.startsWith(text));
  const valueOf = (label) => named("label", label).control.value;
  const button = document.getElementById("sign");
  if (button.ariaDisabled) {
    named("button", "Try again")?.click();
    if (named("label", "This is another game")?.control.checked === false)
      named("label", "This is another game").click();
    throw new Error("it cannot be signed yet");
  }
  const shown = {
    results: [document.querySelector("h1").textContent, button.textContent.replace("Sign: ", "")],
    names: [valueOf("Black's name"), valueOf("White's name")],
    rank: valueOf("Black's rank"),
    komi: Number(valueOf("Komi")),
    rules: valueOf("Rules"),
  };
  button.click();
  return shown;
}

/** The test's own reading of a result, apart from the page's. */
function wordsOf({ result, reason }) {
  if (reason === "both_lose") return "Both lose";
  if (result === "0") return "A draw";
  const how = { T: "on time", R: "by resignation" }[result.slice(2)] ?? `by ${result.slice(2)}`;
  return `${result[0] === "B" ? "Black" : "White"} wins ${how}`;
}

for (const seed of SEEDS)
  scenario(`random actions from seed ${seed} sign what the form shows`, async (user) => {
    const pick = picker(seed);
    let appealed = null;
    await user.open(record());
    for (let round = 0; round < RULINGS; round++) {
      await user.sees("rules · komi");
      await openForm(user);
      for (let count = 0; count < ACTIONS; count++) await pick(actions(user, pick))();
      if (appealed) await user.type("Grounds", "Why");
      mendNetwork();
      const shown = await eventually(() => user.page.evaluate(signAtOnce));
      const { id, outcome, players, komi, rules, supersedes } = await api(`rulings/${await user.ruling()}`);
      assert.deepEqual(shown, {
        results: [wordsOf(outcome), wordsOf(outcome)],
        names: [players.black.name ?? "", players.white.name ?? ""],
        rank: players.black.rank ?? "",
        komi,
        rules: rules.preset,
      });
      assert.equal(supersedes, appealed);
      appealed = pick([id, null]);
      await (appealed ? user.press("Hear an appeal") : user.open(record(), "drop"));
    }
  });
