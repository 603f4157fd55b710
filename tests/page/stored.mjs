// Stored games, the lists, and the players' sheet.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { BOARD, MARKUP, record, UNSETTLED } from "./games.mjs";
import { api, IS_CHROMIUM, PHONE, scenario, sign } from "./harness.mjs";
import { alter, fail, PAGE_URL } from "./network.mjs";
import { eventually } from "./user.mjs";

scenario("a game that needs a referee is found and settled", async (user) => {
  const { id } = await api("games", {
    ...UNSETTLED,
    moves: "pass pass",
    marking_time: 0.01,
    reference: "g/1",
  });
  await api("games", { size: 9, reference: "g/2" });
  await user.press("Games");
  await user.sees("g/2");
  await user.choose("Show", "Those that need a referee");
  await user.finds("tbody td:nth-child(4)", ["g/1"]);
  await user.press("Marking");
  await user.reads("A referee is needed");
  await user.press("Settle the game");
  await user.sees("Sign: ");
  const wasDead = await user.count("[data-point=A8] .dead");
  await user.tap("A8");
  const ruling = await sign(user, wasDead ? "Black wins by 7.5" : "White wins by 8.5");
  assert.deepEqual([ruling.game, ruling.score.dead.length], [id, wasDead ? 0 : 5]);
});

scenario("a stored game is watched with its clocks, paused, and ended on time", async (user) => {
  const time_control = { system: "byoyomi", main: 3000, period: 30, periods: 5 };
  const { id } = await api("games", { size: 9, time_control, players: { black: { name: MARKUP } } });
  await user.visit(`games/${id}`);
  await user.sees("50:00, then 0:30 × 5");
  const mend = fail(/^GET \/v1\/games/);
  await user.sees("The server answered 503.");
  await api(`games/${id}/moves`, { color: "black", move: "E5", move_number: 1 });
  mend();
  await user.sees("1. Black E5");
  await eventually(async () =>
    assert.match(await user.text(), /White\s+4\d:\d\d, then 0:30 × 5 \(running\)/),
  );
  await user.press("Pause");
  await user.reads("Paused");
  await user.press("End the game");
  await user.choose("Result", "Black wins on time");
  assert.equal((await sign(user, "Black wins on time")).game, id);
});

scenario("Games shows the winner that stands after an appeal", async (user) => {
  const { id } = await api("games", { board: BOARD, reference: "g/3" });
  const { ruling } = await api(`games/${id}/resign`, { color: "white" });
  await api("rulings", {
    supersedes: ruling.id,
    grounds: "Why",
    declared: { reason: "time", winner: "white" },
  });
  await user.press("Games");
  await user.type("Reference", "g/3");
  await user.finds("tbody a", ["White wins on time"]);
});

scenario("a round is listed newest first, searched and downloaded", async (user) => {
  const slip = (reference, black) => api("rulings", { reference, result: "B+R", players: { black } });
  const first = await slip("cup/r1/t1", "Mori Ken");
  const second = await slip("cup/r1/t2", "Ann Park");
  await slip("cup/r2/t1", "Mori Ken");
  const last = await api("rulings", { supersedes: first.id, grounds: "Misread", result: "W+3.5" });
  const numbers = (...rulings) =>
    eventually(async () =>
      assert.deepEqual(
        (await user.texts("tbody a")).map((text) => parseInt(text)),
        rulings.map(({ sequence }) => sequence),
      ),
    );
  await user.press("Rulings");
  await user.type("Round", "cup/r1/");
  await numbers(last, second, first);
  await user.finds("tbody td:nth-child(2)", ["Stands, corrected", "Stands", "Replaced"]);
  await user.type("Name or number", "mori");
  await user.reload();
  await numbers(last, first);
  await user.type("Name or number", String(second.sequence));
  await numbers(second);
  await user.type("Name or number", "");

  await user.page.evaluate(() => {
    const create = URL.createObjectURL;
    URL.createObjectURL = (blob) => create((window.saved = blob));
    HTMLAnchorElement.prototype.click = function () {
      window.savedAs = this.download;
    };
  });
  await user.press("Download CSV");
  const [name, csv] = await eventually(() =>
    user.page.evaluate(async () => [window.savedAs, await window.saved.text()]),
  );
  const references = csv
    .trim()
    .split("\n")
    .map((line) => line.split(",")[3]);
  assert.deepEqual([name, references], ["rulings.csv", ["reference", "cup/r1/t2", "cup/r1/t1"]]);
});

scenario("a long list shows more", async (user) => {
  await Promise.all(
    Array.from({ length: 51 }, (_, table) => api("rulings", { reference: `long/${table}`, result: "B+R" })),
  );
  await user.press("Rulings");
  await user.type("Round", "long/");
  await user.press("Show more");
  await user.finds("tbody td:nth-child(2)", Array(51).fill("Stands"));
});

scenario("a ruling prints on one sheet, with the QR code of its link", async (user) => {
  // A whole game with a wrong list has a long receipt and many words.
  const sgf = readFileSync(new URL("../../docs/examples/game.sgf", import.meta.url), "utf8");
  const { id, token } = await api("rulings", { sgf, dead: ["Q18", "P17", "N9", "M8", "Q5", "N2"] });
  await user.visit(`rulings/${id}`);
  assert.equal((await user.control("The players' link")).href, `${PAGE_URL}#${token}`);
  await user.sees("A phone cannot reach this address.");
  await user.type("Players reach Shinpan at", "http://desk/");
  await eventually(async () =>
    assert.equal((await user.control("The players' link")).href, `http://desk/#${token}`),
  );
  await eventually(async () =>
    assert.ok(await user.page.evaluate(() => document.querySelector(".code img").naturalWidth)),
  );
  // Firefox compresses the list of a PDF's pages.
  if (IS_CHROMIUM)
    assert.equal(
      Buffer.from(await user.page.pdf())
        .toString("latin1")
        .match(/\/Type \/Page\b/g).length,
      1,
    );
});

scenario(
  "a player's link opens the ruling with no key, says whether it stands, and checks its signature",
  async (user) => {
    const { id, token, sequence } = await api("rulings", { sgf: record() });
    await user.visit(token);
    await user.reads("Black wins by 3.5");
    await user.sees(`Ruling ${sequence} stands.`);
    await user.sees("The signature is valid");

    const forgeries = [
      (text) => text.replace('"winner":"black"', '"winner":"white"'),
      (text) =>
        text.replace(/\.([\w-])([\w-]{85}")/, (_, first, rest) => `.${first === "A" ? "B" : "A"}${rest}`),
    ];
    for (const forge of forgeries) {
      const mend = alter(/^GET \/v1\/rulings/, forge);
      await user.reload();
      await user.sees("The signature does not match");
      mend();
    }

    const correction = await api("rulings", { supersedes: id, grounds: "Komi", komi: 6.5 });
    await user.reload();
    await user.sees(`Ruling ${sequence} no longer stands.`);
    await user.press(`ruling ${correction.sequence}: White wins by 2.5`);
    await user.sees(`Ruling ${correction.sequence} stands.`);
    await user.sees("The signature is valid");
    await user.visit(`${token.slice(0, -4)}zzzz`);
    await user.reads("No such ruling");
  },
  { hasKey: false, viewport: PHONE },
);
