// The players' copy of a ruling: its QR code and link.
import { answerOf, ask } from "./answers.js";
import * as api from "./api.js";
import { aside, card, failure, notice, stack, textField } from "./controls.js";
import { h } from "./dom.js";
import { state } from "./state.js";

/** @import { Call } from "./api.js" */
/** @import { Answer } from "./answers.js" */
/** @typedef {{url: string, svg: string}} PlayersLink */

const playersAddress = () => state.playersAddress ?? location.origin + location.pathname;

/** @type {(id: string) => Answer<PlayersLink>} */
export function playersLinkOf(id) {
  const [path, page] = [`${api.ruling(id).path}/link`, playersAddress().trim()];
  /** @type {Call<{url: string}>} */
  const address = { path, query: { page } };
  /** @type {Call<string>} */
  const picture = { path, query: { page, format: "svg" } };
  return answerOf(() => ({ url: ask(address).url, svg: ask(picture) }));
}

/** @param {Answer<PlayersLink>} link */
export function playersCard({ value, error }) {
  const isLocal = /^https?:\/\/(localhost|127\.[\d.]+|\[::1\])[:/]/.test(`${playersAddress()}/`);
  const code = value && `data:image/svg+xml,${encodeURIComponent(value.svg)}`;
  return card(
    "For the players",
    h(
      "div",
      { class: "players-link" },
      h("div", { class: "code" }, code && h("img", { src: code, alt: "QR code of the players' link" })),
      aside(
        "This opens the ruling with no key, says whether it still stands, and checks its signature. ",
        value && h("a", { href: value.url }, "The players' link"),
      ),
    ),
    h(
      "div",
      { class: "unprinted" },
      stack(
        textField("Players reach Shinpan at", playersAddress(), (text) => (state.playersAddress = text)),
        isLocal &&
          notice("A phone cannot reach this address. Give the one that this machine has on the network."),
        failure(error),
      ),
    ),
  );
}
