// One browser, a fresh page for each scenario, and the API as a second witness.
import assert from "node:assert/strict";
import { after, test } from "node:test";

import { launch } from "./browser.mjs";
import { mendNetwork, PAGE_URL, seen } from "./network.mjs";
import { User } from "./user.mjs";

const { SHINPAN_URL, SHINPAN_KEY, BROWSER, BROWSER_PATH, ONLY = "" } = process.env;

const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 375, height: 667 };
export const IS_CHROMIUM = BROWSER === "chrome";

/** Asks the service itself, as the admin. */
export async function api(path, body) {
  const reply = await fetch(`${SHINPAN_URL}/v1/${path}`, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${SHINPAN_KEY}` },
    body: JSON.stringify(body),
  });
  assert.ok(reply.ok, await reply.clone().text());
  return reply.json();
}

export const keyFor = async (role) => (await api("keys", { role })).key;
export const REFEREE = await keyFor("referee");

const browser = await launch(BROWSER, BROWSER_PATH);
after(() => browser.close());

const page = await browser.newPage();
const user = new User(page);
const faults = [];
page.setDefaultTimeout(0);
page.on("pageerror", (error) => faults.push(error.message));
page.on(
  "console",
  (message) => /Security.Policy|Trusted/.test(message.text()) && faults.push(message.text()),
);

/** A new tab would cost more than most scenarios do. */
async function startAfresh(viewport, hasKey) {
  await page.setViewport(viewport);
  await page.goto(`${PAGE_URL}blank`);
  const state = JSON.stringify({ key: hasKey ? { secret: REFEREE, role: "referee" } : null });
  await page.evaluate((state) => sessionStorage.setItem("shinpan", state), state);
  faults.length = 0;
  await page.goto(PAGE_URL);
}

/** Runs `steps` on a fresh page, which must throw nothing, break no policy and never scroll sideways. */
export function scenario(name, steps, { viewport = DESKTOP, hasKey = true } = {}) {
  if (!new RegExp(ONLY).test(name)) return;
  test(name, async () => {
    try {
      await startAfresh(viewport, hasKey);
      await steps(user);
      assert.equal(await user.count("main img:not(.code img)"), 0, "a name became markup");
      assert.ok(
        await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
        "it scrolls sideways",
      );
      assert.ok(!seen.splice(0).some((url) => url.includes(REFEREE)), "the key is in an address");
      assert.deepEqual(faults, []);
    } catch (error) {
      const said = await user.texts("h1, [role=alert], .notice, .aside, #sign");
      throw new Error([...faults, "The page says:", ...said].join("\n"), { cause: error });
    } finally {
      mendNetwork();
    }
  });
}

/** Presses the button that says `result`, and returns the ruling as it is stored. */
export async function sign(user, result) {
  await user.press(`Sign: ${result}`);
  const ruling = await api(`rulings/${await user.ruling()}`);
  await user.sees(`Ruling ${ruling.sequence} stands`);
  await user.reads(result);
  await user.sees("The signature is valid");
  return ruling;
}

export const namesOf = ({ players }) => [players.black.name, players.white.name];

export const lastSequence = async () => (await api("rulings?order=newest&limit=1")).items[0]?.sequence ?? 0;
