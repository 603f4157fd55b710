// A table of stored things under its filters. It is asked for again while it is shown, since others add to it.
import { answerOf, ask, latest } from "./answers.js";
import { aside, button, card, choiceField, failure, row, stack, textField } from "./controls.js";
import { h } from "./dom.js";
import { state, update } from "./state.js";

/** @import { Call } from "./api.js" */
/** @import { Child, Tag } from "./dom.js" */

const EVERY_MS = 5000;

/** @type {(list: string, name: string) => string} */
export const filterOf = (list, name) => state.filters[list]?.[name]?.trim() ?? "";

/** @type {(list: string, name: string, label: string, choicesOrExample?: string[][] | string) => Tag} */
export function filterField(list, name, label, choicesOrExample) {
  const value = state.filters[list]?.[name] ?? "";
  const change = (/** @type {string} */ text) => {
    state.filters[list] = { ...state.filters[list], [name]: text };
    state.pages = 1;
  };
  return Array.isArray(choicesOrExample)
    ? choiceField(label, value, choicesOrExample, change)
    : textField(label, value, change, { type: "search", placeholder: choicesOrExample });
}

/** @type {<Item>(call: Call<{items: Item[], next: number | null}>) => {items: Item[], hasMore: boolean}} */
function pagesOf(call) {
  const pages = [ask(call, EVERY_MS)];
  for (
    let after = pages[0].next;
    after !== null && pages.length < state.pages;
    after = pages[pages.length - 1].next
  )
    pages.push(ask({ ...call, query: { ...call.query, after } }, EVERY_MS));
  return { items: pages.flatMap(({ items }) => items), hasMore: pages[pages.length - 1].next !== null };
}

/**
 * @template {{id: string}} Item
 * @param {string} title
 * @param {Child[]} filters
 * @param {Call<{items: Item[], next: number | null}>} call
 * @param {Record<string, (item: Item) => Child>} columns
 */
export function listView(title, filters, call, columns) {
  const answer = answerOf(() => pagesOf(call));
  const { items = [], hasMore } = (!answer.error && latest("list", answer)) || {};
  const head = h(
    "tr",
    {},
    Object.keys(columns).map((name) => h("th", {}, name)),
  );
  const rows = items.map((item) =>
    h(
      "tr",
      { key: item.id },
      Object.values(columns).map((cell) => h("td", {}, cell(item))),
    ),
  );
  return stack(
    h("h1", { tabindex: -1 }, title),
    card(null, h("div", { class: "row filters", role: "search" }, filters)),
    failure(answer.error) ??
      card(
        null,
        h(
          "table",
          { class: "list", "aria-busy": String(!answer.value) },
          h("thead", {}, head),
          h("tbody", {}, rows),
        ),
        answer.value && !items.length && aside("Nothing found."),
        hasMore && row(button("Show more", answer.value && (() => update(() => state.pages++)))),
      ),
  );
}
