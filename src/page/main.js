// Picks the view that the address names, and asks for the key.
import { currentKey, json, Refusal, useKey } from "./api.js";
import { ask, failure, field, fill, html, set } from "./dom.js";
import { gamesView, gameView } from "./games.js";
import { judgeView } from "./judge.js";
import { rulingsView, rulingView } from "./rulings.js";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const keyButton = /** @type {HTMLElement} */ (document.querySelector("#key"));
let leaving = new AbortController();

/** @type {(section: string, id: string | undefined, signal: AbortSignal) => HTMLElement | Promise<HTMLElement>} */
function viewOf(section, id, signal) {
  if (section === "rulings") return id ? rulingView(id) : rulingsView();
  if (section === "games") return id ? gameView(id, signal) : gamesView();
  return judgeView();
}

async function route() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const [section, id] = location.hash.slice(1).split("/");
  for (const link of document.querySelectorAll("nav a"))
    set(link, { "aria-current": link.getAttribute("href") === `#${section}` && "page" });
  fill(keyButton, currentKey() ? "Key ✓" : "Add key");
  const view = await Promise.resolve(viewOf(section, id, signal)).catch(failure);
  if (!signal.aborted) fill(main, view);
}

function askForKey() {
  const key = html("input", { type: "password", autocomplete: "off" });
  const note = html(
    "p",
    { class: "aside" },
    "It is kept in this tab only. Leave it empty to forget it. The first key is in the file admin.key, in the server's data folder.",
  );
  ask("Use a key", "Save", [field("API key", key), note], async () => {
    const earlier = currentKey();
    useKey(key.value.trim());
    try {
      if (currentKey()) await json("games", { query: { limit: 1 } });
    } catch (error) {
      // A seat token may not list games, but it does open its own.
      if (!(error instanceof Refusal && error.status === 403)) {
        useKey(earlier);
        throw error;
      }
    }
    await route();
  });
}

keyButton.addEventListener("click", askForKey);
window.addEventListener("hashchange", route);
route();
