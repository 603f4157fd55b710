// The page in headless Chromium. test_page.py starts the server and runs this.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { after, test } from "node:test";

const { chromium } = createRequire(new URL("../../tools/node/", import.meta.url))("playwright-core");
const { SHINPAN_URL, SHINPAN_KEY, CHROMIUM } = process.env;

// Black lives on the left and White on the right, and White's stone at A1 is dead.
const MOVES = "cc dc cd dd cb db ca da ce de bb ec ab ae bd".split(" ");
const MARKUP = "<img src=x onerror=alert(1)>";
const RECORD = `(;SZ[5]RU[Japanese]KM[6.5]PB[${MARKUP}]PW[Ōta]${MOVES.map((move, i) => `;${"BW"[i % 2]}[${move}]`).join("")};W[];B[])`;
// Whoever plays B9 first decides Black's corner.
const UNSETTLED = {
  rules: "chinese",
  board: [
    "...XO.OX.",
    "XXXXO.OX.",
    "OOOOO.OX.",
    "......OX.",
    "......OX.",
    "......OX.",
    "......OX.",
    "......OX.",
    "......OX.",
  ],
};

const browser = await chromium.launch({
  executablePath: CHROMIUM,
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
});
after(() => browser.close());

/** Runs `steps` on a fresh page, which must throw nothing, break no policy and ask no other host for anything. */
function scenario(name, steps, viewport = { width: 1280, height: 800 }) {
  test(name, async () => {
    const page = await browser.newPage({ viewport });
    const faults = [];
    page.setDefaultTimeout(30000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "console",
      (message) => /Security Policy|Trusted/.test(message.text()) && faults.push(message.text()),
    );
    page.on("request", (request) => {
      if (!request.url().startsWith(SHINPAN_URL) || request.url().includes(SHINPAN_KEY))
        faults.push(request.url());
    });
    try {
      await page.goto(SHINPAN_URL);
      await steps(page);
      assert.equal(await page.locator("main img").count(), 0);
      assert.ok(
        await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
        "it scrolls sideways",
      );
    } finally {
      await page.close();
      assert.deepEqual(faults, []);
    }
  });
}

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const see = (page, text) => page.getByText(text).first().waitFor();
const heading = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();
const spot = (page, point, part = "") => page.locator(`[data-point=${point}] ${part}`);
const counts = (page) => page.locator("[data-count]").allTextContents();

async function paste(page, text) {
  await press(page, "Paste");
  await page.getByRole("textbox").fill(text);
  await press(page, "Open");
}

async function addKey(page, key = SHINPAN_KEY) {
  await page.locator("#key").click();
  await page.getByLabel("API key").fill(key);
  await press(page, "Save");
}

async function call(path, body) {
  const headers = { Authorization: `Bearer ${SHINPAN_KEY}` };
  const reply = await fetch(`${SHINPAN_URL}/v1/${path}`, {
    method: "POST",
    headers,
    body: JSON.stringify(body),
  });
  assert.ok(reply.ok, await reply.clone().text());
  return reply.json();
}

async function flipAndRecount(page) {
  await paste(page, RECORD);
  await heading(page, "White wins by 2.5");
  await see(page, MARKUP);
  assert.deepEqual(await counts(page), ["W+1.5", "W+2.5"]);
  assert.equal(await spot(page, "A1", ".mark.dead").count(), 1);
  assert.equal(await spot(page, "E5", ".mark.white").count(), 1);

  await spot(page, "A1").click();
  await heading(page, "White wins by 10.5");
  assert.deepEqual(await counts(page), ["W+7.5", "W+10.5"]);
  await press(page, "Undo my marks");
  await heading(page, "White wins by 2.5");

  await page.getByLabel("Komi").fill("0.5");
  await page.getByLabel("Komi").blur();
  await heading(page, "Black wins by 3.5");
  await page.getByLabel("Rules").selectOption("chinese");
  await heading(page, "Black wins by 4.5");
}
scenario("a tap, the komi and the rules change the counts", flipAndRecount);
scenario("they do on a phone too", flipAndRecount, { width: 360, height: 740 });

scenario(
  "a dropped file is read in the charset chosen, and stepped through to an illegal move",
  async (page) => {
    const bytes = [...Buffer.from("(;SZ[5]PB[Zoë];B[cc];W[dd];B[dd];W[bb])", "latin1")];
    const dataTransfer = await page.evaluateHandle((bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], "game.sgf"));
      return transfer;
    }, bytes);
    await page.dispatchEvent("main", "drop", { dataTransfer });
    await page.getByLabel("names are in").selectOption("Latin1");
    await see(page, "Zoë");
    await press(page, "Go to move 3");
    await spot(page, "D2", ".mark.illegal").waitFor();
    await page.keyboard.press("ArrowLeft");
    await see(page, "Move 2 of 4: White D2");
    await press(page, "First move");
    await see(page, "The start");
    assert.equal(await page.locator(".stone").count(), 0);

    await page.setInputFiles("input[type=file]", {
      name: "notes.txt",
      mimeType: "text/plain",
      buffer: Buffer.from("hello"),
    });
    await page.getByRole("alert").waitFor();
  },
);

scenario("stones are placed and counted with the keyboard alone", async (page) => {
  const type = async (name, ...keys) => {
    await page.getByRole(name === "Board" ? "application" : "button", { name }).focus();
    for (const key of keys) await page.keyboard.press(key);
  };
  await type("Place stones", "Enter");
  await page.getByRole("combobox", { name: "Board" }).selectOption("9");
  await type("Board", "Enter", "ArrowRight", "Space");
  await type("White", "Enter");
  await type("Board", "ArrowDown", "Enter");
  await see(page, "E5, white stone");
  assert.deepEqual(
    [await page.locator(".stone.black").count(), await page.locator(".stone.white").count()],
    [2, 1],
  );
  await type("Count", "Enter");
  await see(page, "Not certain");
});

scenario("a disputed group is shown as doubtful, and its line is played through", async (page) => {
  await paste(page, JSON.stringify(UNSETTLED));
  await spot(page, "A8").click();
  await spot(page, "A8", ".mark.doubtful").waitFor();
  await press(page, "Play through: White first");
  await see(page, /^Line, move 1 of \d+: White B9$/);
  assert.equal(await spot(page, "B9", ".number").textContent(), "1");
  await press(page, "Close the line");
  await spot(page, "A8", ".mark.doubtful").waitFor();
});

scenario("a ruling is issued, printed on one page, corrected on appeal and looked up", async (page) => {
  await paste(page, RECORD);
  await addKey(page, "wrong");
  await page.getByRole("dialog").getByRole("alert").waitFor();
  await press(page, "Cancel");
  await addKey(page);
  await press(page, "Issue the ruling");
  await page.getByLabel("Reference").fill("Round 1 + table <2>");
  await press(page, "Issue and sign");
  await heading(page, "Signed receipt");
  assert.match(await page.locator(".receipt").textContent(), /^[\w-]+\.[\w-]+\.[\w-]+$/);
  const printed = await page.pdf({ format: "Letter" });
  assert.equal(printed.toString("latin1").match(/\/Type \/Page\b/g).length, 1);

  await press(page, "Hear an appeal");
  await press(page, "Issue the correction");
  await page.getByLabel("Result").selectOption({ label: "Black wins on time" });
  await page.getByLabel("Grounds").fill("White's flag had fallen");
  await press(page, "Issue and sign");
  await heading(page, "Black wins on time");
  await page.getByRole("link", { name: "the earlier ruling" }).click();
  await see(page, "This ruling was replaced on appeal");

  await call("rulings", { sgf: RECORD, reference: "another" });
  await page.getByRole("link", { name: "Rulings", exact: true }).click();
  await see(page, "another");
  await page.getByLabel("Reference").fill("Round 1 + table <2>");
  await press(page, "Look up");
  await page.getByText("another").waitFor({ state: "detached" });
  assert.deepEqual(await page.locator("tbody td:last-child").allTextContents(), ["Replaced", "On appeal"]);
});

scenario("a stored game is watched live to its ruling", async (page) => {
  const { id } = await call("games", { size: 9, players: { black: { name: MARKUP } } });
  await page.getByRole("link", { name: "Games" }).click();
  await see(page, "This needs a key");
  await addKey(page);
  await page.getByRole("link", { name: "Playing" }).click();
  await see(page, "Live");
  await call(`games/${id}/moves`, { color: "black", move: "E5", move_number: 1 });
  await spot(page, "E5", ".stone.black").waitFor();
  await see(page, "1. Black E5");
  await call(`games/${id}/resign`, { color: "white" });
  await heading(page, "Black wins by resignation");
  await page.getByRole("link", { name: /^Ruling \d/ }).click();
  await press(page, "Hear an appeal");
  await see(page, "After move 1");
});
