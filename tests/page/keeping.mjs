// The page loses no work.
import assert from "node:assert/strict";

import { appealAgainst } from "./appeals.mjs";
import { record } from "./games.mjs";
import { keyFor, namesOf, REFEREE, scenario, sign } from "./harness.mjs";

const stones = (user, count) => user.finds(".stone", Array(count).fill(""));

scenario("a game, its marks and its form survive a reload, Back and Place stones", async (user) => {
  await user.open(record());
  await user.reads("Black wins by 3.5");
  await user.tap("A3");
  await user.press("Issue the ruling");
  await user.fill({ Komi: "2.5", "White's name": "Bo" });
  const detours = [
    () => user.reload(),
    () =>
      user
        .press("Rulings")
        .then(() => user.reads("Rulings"))
        .then(user.back),
    () => user.press("Games").then(() => user.press("Board")),
    () => user.press("Place stones").then(() => user.press("Cancel")),
    () => user.press("Place stones").then(user.back),
    () =>
      user
        .open("no game")
        .then(() => user.reads("Not counted"))
        .then(user.back),
  ];
  for (const detour of detours) {
    await detour();
    await user.reads("White wins by 1.5");
  }
  assert.deepEqual(namesOf(await sign(user, "White wins by 1.5")), ["Ishi Yuki", "Bo"]);
});

scenario("an appeal survives a reload, Back and the loss of the key", async (user) => {
  const { id } = await appealAgainst(user, {});
  await user.type("Komi", "6.5");
  await user.reload();
  await user.reads("White wins by 2.5");
  await user.back();
  await user.press("Hear an appeal");
  await user.press("Key: referee");
  await user.press("Forget the referee key");
  await user.sees("This needs a key.");
  await user.useKey(REFEREE, "referee");
  const { supersedes, grounds } = await sign(user, "White wins by 2.5");
  assert.deepEqual([supersedes, grounds], [id, "Why"]);
});

scenario(
  "a key is added while the form is open, and a wrong or weak one loses nothing",
  async (user) => {
    await user.press("Paste");
    await user.type("SGF, GIB…", '{"size":2,"moves":"A1","result":"W+R"}');
    await user.press("Open");
    await user.press("Issue the ruling");
    await user.type("Reference", "k/1");
    await user.cannot("Sign: White wins by resignation");
    await user.press("Add a key");
    await user.type("API key", "wrōng");
    await user.press("Save");
    await user.sees("does not know this key");
    await user.press("Cancel");
    await user.useKey(await keyFor("auditor"), "auditor");
    await user.sees("An auditor's key cannot sign.");
    await user.useKey(await keyFor("client"), "client");
    assert.equal((await sign(user, "White wins by resignation")).reference, "k/1");
  },
  { hasKey: false },
);

scenario(
  "placed stones survive a reload, another size and a refusal, and have Undo and Cancel",
  async (user) => {
    await user.press("Place stones");
    await user.choose("Rules", "Chinese");
    await user.type("Komi", "7.5");
    await user.tap("A2", "B1", "Q16");
    await user.choose("Size", "9×9");
    await stones(user, 2);
    await user.sees("Stones outside this size: 1.");
    await user.choose("Size", "19×19");
    await user.reload();
    await stones(user, 3);
    await user.press("White");
    await user.tap("A1");
    await user.sees("A1 has no liberty");
    await user.cannot("Count");
    await user.press("Clear");
    await user.press("Undo");
    await stones(user, 4);
    await user.press("Undo");
    await user.misses("no liberty");
    await user.press("Count");
    await user.press("Edit the stones");
    await user.tap("K10");
    await stones(user, 4);
    await user.press("Cancel");
    await stones(user, 3);
    await user.holds("Komi", "7.5");
  },
);
