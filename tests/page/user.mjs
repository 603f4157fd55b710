// Someone at the page, who knows controls by their words, presses them and waits for what should appear.
import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";

const PATIENCE_MS = Number(process.env.PATIENCE ?? 60) * 1000;

/** Tries `check` until it stops throwing. */
export async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await pause(20)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** Runs in the browser. `name` is a control's whole text or label, or its start if it ends in "…". */
function reach(name, action, value) {
  const matches = (text) => (name.endsWith("…") ? text?.startsWith(name.slice(0, -1)) : text === name);
  const named = [...(document.querySelector("dialog") ?? document).querySelectorAll("button, a, label")].find(
    (element) =>
      matches(element.ariaLabel ?? (element.querySelector(".field > span") ?? element).textContent),
  );
  const control = named?.control ?? named;
  if (!control) throw new Error(`there is no "${name}"`);
  const works = !control.matches(":disabled, [aria-disabled]");
  if (action === "read") return { value: control.value, checked: control.checked, href: control.href, works };
  control.focus();
  if (!works || document.activeElement !== control) throw new Error(`"${name}" does not work`);
  if (action === "type") {
    control.select();
    document.execCommand(value ? "insertText" : "delete", false, value);
  }
  if (action !== "choose") return;
  control.value = [...control.options].find((option) => option.text === value).value;
  control.dispatchEvent(new Event("input", { bubbles: true }));
}

export class User {
  constructor(page) {
    this.page = page;
  }

  #reach = (...what) => eventually(() => this.page.evaluate(reach, ...what));

  control = (name) => this.#reach(name, "read");
  texts = (selector) =>
    this.page.evaluate(
      (selector) => [...document.querySelectorAll(selector)].map((e) => e.textContent),
      selector,
    );
  text = () => this.page.evaluate(() => document.body.innerText);
  count = async (selector) => (await this.texts(selector)).length;
  focused = () => this.page.evaluate(({ activeElement: e } = document) => e.id || e.tagName.toLowerCase());

  /** Waits until the texts of all that `selector` finds are just these. */
  finds = (selector, texts) => eventually(async () => assert.deepEqual(await this.texts(selector), texts));
  reads = (headline) => this.finds("h1", [headline]);
  sees = (words) => eventually(async () => assert.ok((await this.text()).includes(words), `no "${words}"`));
  misses = (words) =>
    eventually(async () => assert.ok(!(await this.text()).includes(words), `still "${words}"`));
  holds = (name, value) => eventually(async () => assert.equal((await this.control(name)).value, value));
  cannot = async (name) => assert.equal((await this.control(name)).works, false, `"${name}" works`);

  async press(name, key = "Enter") {
    await this.#reach(name, "focus");
    await this.page.keyboard.press(key);
  }

  tick = (name) => this.press(name, " ");
  choose = (name, option) => this.#reach(name, "choose", option);
  type = (name, text) => this.#reach(name, "type", text);

  async fill(boxes) {
    for (const [name, text] of Object.entries(boxes)) await this.type(name, text);
  }

  /** Where a point of the board is on the screen. */
  placeOf = (point) =>
    eventually(() =>
      this.page.evaluate((point) => {
        document.querySelector(".board").scrollIntoView({ block: "nearest" });
        const { e, f } = document.querySelector(`[data-point=${point}]`).getScreenCTM();
        return [e, f];
      }, point),
    );

  async tap(...points) {
    for (const point of points) await this.page.mouse.click(...(await this.placeOf(point)));
  }

  /** Gives the page a file, as the file picker would or by dropping it. */
  async open(record, how = "pick") {
    const bytes = [
      ...(Buffer.isBuffer(record)
        ? record
        : Buffer.from(typeof record === "string" ? record : JSON.stringify(record))),
    ];
    await this.#reach("Board", "read");
    const before = await this.page.evaluate(() => location.hash);
    await this.page.evaluate(
      (bytes, how) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], "game.sgf"));
        if (how === "drop") return document.dispatchEvent(Object.assign(new Event("drop"), { dataTransfer }));
        Object.assign(document.getElementById("picker"), { files: dataTransfer.files }).dispatchEvent(
          new Event("change"),
        );
      },
      bytes,
      how,
    );
    await eventually(async () => assert.notEqual(await this.page.evaluate(() => location.hash), before));
  }

  async useKey(key, role) {
    await this.page.evaluate(() => document.getElementById("key").click());
    await this.type("API key", key);
    await this.press("Save");
    await this.finds("#key", [`Key: ${role}`]);
  }

  visit = (place) => this.page.evaluate((place) => void (location.hash = place), place);
  back = () => this.page.evaluate(() => history.back());
  reload = () => this.page.reload();

  /** The id of the ruling that the page has gone to. */
  ruling = () =>
    eventually(async () => /^#rulings\/(.+)/.exec(await this.page.evaluate(() => location.hash))[1]);
}
