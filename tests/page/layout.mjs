// Nothing moves under the finger, nothing is covered, and the focus is kept.
import assert from "node:assert/strict";

import { record } from "./games.mjs";
import { api, PHONE, scenario } from "./harness.mjs";
import { COUNTING, fail, hold } from "./network.mjs";

const boxOf = (user, selector) =>
  user.page.evaluate(
    (selector) => document.querySelector(selector).getBoundingClientRect().toJSON(),
    selector,
  );

scenario(
  "on a phone the board stays where it is through taps, waits and failures",
  async (user) => {
    await user.open(record("RE[B+3.5]"));
    await user.reads("Black wins by 3.5");
    await user.page.evaluate(() => scrollTo(0, 90));
    const before = await boxOf(user, ".board");
    const stays = async (headline) => {
      await user.reads(headline);
      assert.deepEqual(await boxOf(user, ".board"), before);
    };
    const release = hold(COUNTING);
    await user.tap("A3");
    await stays("Counting…");
    release();
    await stays("Black wins by 0.5");
    const mend = fail(COUNTING);
    await user.tap("G1");
    await stays("Not counted");
    mend();
    await user.tap("G1", "A3");
    await stays("Black wins by 3.5");
  },
  { viewport: PHONE, hasKey: false },
);

scenario("the board never covers a ruling's text", async (user) => {
  const { id } = await api("rulings", { size: 19, moves: "Q16 D4", result: "B+R" });
  await user.visit(`rulings/${id}`);
  await user.sees("Signed receipt");
  await user.page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  const board = await boxOf(user, ".stage");
  for (const text of [".top", ".side", ".foot"])
    assert.ok((await boxOf(user, text)).left >= board.right, text);
});

scenario("the focus is kept after each action", async (user) => {
  const { keyboard } = user.page;
  await user.open(record());
  await user.reads("Black wins by 3.5");
  await user.type("Komi", "1");
  await user.reads("Black wins by 3");
  await keyboard.type(".5");
  await user.reads("Black wins by 2.5");

  await user.page.evaluate(() => document.querySelector(".board").focus());
  for (const key of ["ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowUp", "Enter"]) await keyboard.press(key);
  await user.reads("White wins by 0.5");
  await user.sees("A3, white stone");
  assert.equal(await user.focused(), "svg");
  await user.press("Undo my marks");
  assert.equal(await user.focused(), "svg");

  await user.press("Previous move");
  await user.sees("Move 30 of 31");
  await keyboard.press("Enter");
  await user.sees("Move 29 of 31");

  await user.press("Key: referee");
  await keyboard.press("Escape");
  await user.finds("dialog", []);
  assert.equal(await user.focused(), "key");

  await user.press("Issue the ruling");
  await keyboard.type("x");
  assert.match((await user.control("Black's name")).value, /x/);
  await user.press("Sign: Black wins by 2.5");
  await user.sees("Signed receipt");
  assert.match(await user.focused(), /^(h1|main)$/);
});
