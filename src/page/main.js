// Draws the screen that the address names, whenever the state changes or an answer comes.
import { asking, forgetAnswers, retryFailures } from "./answers.js";
import { alert, button, opening } from "./controls.js";
import { draftView, welcomeView } from "./desk.js";
import { dialogView } from "./dialogs.js";
import { h, patch } from "./dom.js";
import { followLeads, keepingFocus } from "./focus.js";
import { gameView } from "./game.js";
import { gamesView } from "./games.js";
import { rulingView } from "./ruling.js";
import { rulingsView } from "./rulings.js";
import { listenForRecords } from "./sources.js";
import { address, changes, state, update } from "./state.js";

const root = /** @type {Element} */ (document.getElementById("page"));

function screen() {
  const [section, id] = address();
  if (section === "rulings") return id ? rulingView(id) : rulingsView();
  if (section === "games") return id ? gameView(id) : gamesView();
  // A player's link is a token: `ruling_`, the ruling's id, `_` and a secret.
  if (section.startsWith("ruling_")) return rulingView(id ?? section.split("_")[1], section);
  return Object.hasOwn(state.drafts, id) ? draftView(state.drafts[id]) : welcomeView();
}

function header() {
  const section = address()[0] || "board";
  const links = [
    ["Board", state.lastDraft in state.drafts ? `board/${state.lastDraft}` : "board"],
    ["Rulings", "rulings"],
    ["Games", "games"],
  ].map(([name, place]) =>
    h("a", { href: `#${place}`, "aria-current": place.startsWith(section) && "page" }, name),
  );
  const icon = h("img", { src: "page/icon.svg", alt: "", width: 26, height: 26 });
  return h(
    "header",
    {},
    h("a", { class: "brand", href: "#", "aria-label": "Shinpan" }, icon, h("span", {}, "Shinpan")),
    h("nav", { "aria-label": "Sections" }, links, h("a", { href: "openapi.yaml" }, "API")),
    button(state.key ? `Key: ${state.key.role}` : "Add key", opening("key"), { id: "key", key: "key" }),
  );
}

function draw() {
  const dismiss = button("Close", () => update(() => {}));
  const parts = asking(() => [
    header(),
    h("main", { key: location.hash, tabindex: -1 }, screen()),
    h("div", { class: "toast" }, state.failure && alert(state.failure, dismiss)),
    state.dialog && dialogView(state.dialog),
  ]);
  keepingFocus(() => patch(root, parts));
}

/** Nothing that was asked on one screen is shown on the next, since a ruling may have been corrected since. */
function arrive() {
  const [section, id] = address();
  forgetAnswers();
  update(() => {
    if (section === "board" || !section) state.lastDraft = Number(id) || 0;
  });
}

changes.addEventListener("redraw", draw);
changes.addEventListener("update", retryFailures);
addEventListener("hashchange", () => {
  Object.assign(state, { viewpoint: {}, pages: 1, dialog: null });
  arrive();
  scrollTo(0, 0);
});
listenForRecords();
followLeads();
arrive();
