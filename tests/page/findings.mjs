// A referee can see why.
import assert from "node:assert/strict";

import { BOARD, record, UNSETTLED } from "./games.mjs";
import { api, scenario } from "./harness.mjs";
import { fail } from "./network.mjs";

const open = { hasKey: false };

scenario(
  "every doubt is listed with its result, and its line is played through",
  async (user) => {
    await user.open(UNSETTLED);
    await user.sees("? Winner not certain");
    const { doubts } = await api("adjudicate", UNSETTLED);
    const entries = await user.texts(".doubts li");
    assert.ok(doubts.some(({ line }) => line.length));
    for (const { message, result } of doubts)
      assert.ok(
        entries.some((entry) => entry.includes(message) && entry.includes(result ?? "")),
        message,
      );
    assert.equal(await user.count("[data-point=A8] .doubtful"), 1);
    assert.ok(await user.count(".doubts [data-points~=A8]"));
    await user.press("Play through: White first");
    await user.finds("[data-point=B9] .number", ["1"]);
    await user.page.keyboard.press("ArrowRight");
    await user.sees("Line, move 2 of");
    await user.press("Back to the end");
    await user.finds("[data-point=A8] .doubtful", ["?"]);
    await user.open(record());
    await user.sees("✓ Winner certain");
  },
  open,
);

scenario(
  "an illegal move is explained at the top, with the way to it",
  async (user) => {
    await user.open("(;SZ[5]RU[Japanese]KM[6.5];B[cc];W[dd];B[bb];W[bc];B[dd])");
    await user.reads("White wins: Black moved illegally");
    await user.finds(".top button", ["Go to move 5"]);
    await user.press("Go to move 5");
    await user.finds("[data-point=D2] .illegal", [""]);
    await user.page.keyboard.press("ArrowLeft");
    await user.sees("Move 4 of 5: White B3");
    const mend = fail(/validate/);
    await user.press("First move");
    await user.sees("The server answered 503.");
    mend();
    await user.press("Try again");
    await user.finds(".stone", []);
  },
  open,
);

scenario(
  "a cycle is explained at the top, with the way to it",
  async (user) => {
    const board = [".XO.", "XO.O", ".XO.", "....", ".XO.", "X.XO", ".XO.", "....", ".XO.", "XO.O", ".XO."];
    await user.open({ rules: "japanese", board, moves: "C10 B6 C2 B10 C6 B2" });
    await user.reads("No result");
    assert.match((await user.texts(".top .notice"))[0], /^Move 6 brings back the board .* has no result/);
    await user.press("Go to move 6");
    await user.sees("Move 6 of 6: White B2");
  },
  open,
);

scenario(
  "an unfinished game shows the estimate, and no winner",
  async (user) => {
    await user.open({ komi: 150.5, rules: "chinese", moves: "Q16 D4 Q4 D16 K10 C10" });
    await user.reads("Unfinished game");
    await user.sees("Estimate: White leads by about");
    assert.doesNotMatch(await user.text(), /wins by \d|certain|[BW]\+\d/);
  },
  open,
);

scenario(
  "messages name the page's own controls, and go with their cause",
  async (user) => {
    await user.open({ rules: "japanese", komi: 0.5, board: BOARD });
    await user.sees("Give them under Edit the stones");
    await user.press("Edit the stones");
    await user.fill({ "Taken by Black": "-1", "Taken by White": "0" });
    await user.sees("Taken by Black must be");
    await user.type("Taken by Black", "1");
    await user.press("Count");
    await user.reads("Black wins by 4.5");
    assert.doesNotMatch(await user.text(), /Give them|must be|captures|`/);

    await user.open(Buffer.from("(;SZ[5]CA[UTF-8]PB[Zoë]RE[B+R];B[cc])", "latin1"));
    await user.sees("Choose the language under The file's language.");
    assert.doesNotMatch(await user.text(), /charset|`/);
    await user.choose("The file's language", "Western European");
    await user.sees("Zoë");
    await user.misses("Choose the language");
  },
  open,
);
