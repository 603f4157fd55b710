// A table of stored things, with a form that filters it and a button for the next page.
import { json, latestOnly } from "./api.js";
import { button, card, failure, fill, html } from "./dom.js";

/** @import { Child } from "./dom.js" */

/**
 * @template Item
 * @param {string} title
 * @param {string} path
 * @param {HTMLElement[]} filters Fields whose controls are named after the route's parameters.
 * @param {Record<string, (item: Item) => Child>} columns
 */
export function listView(title, path, filters, columns) {
  const rows = html("tbody");
  const foot = html("div");
  const run = latestOnly((error) => fill(foot, failure(error)));
  const form = html("form", { class: "row filters", role: "search" }, filters, html("button", {}, "Look up"));

  /** @param {number | null} after */
  const load = (after) =>
    run(async (signal) => {
      const given = [...new FormData(form)].filter(([, value]) => value);
      /** @type {{items: Item[], next: number | null}} */
      const { items, next } = await json(path, { query: { ...Object.fromEntries(given), after }, signal });
      if (after === null) fill(rows);
      rows.append(
        ...items.map((item) =>
          html(
            "tr",
            {},
            Object.values(columns).map((cell) => html("td", {}, cell(item))),
          ),
        ),
      );
      fill(
        foot,
        next !== null && button("Show more", () => load(next)),
        !rows.firstChild && html("p", { class: "aside" }, "Nothing found."),
      );
    });

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    load(null);
  });
  load(null);
  const head = html(
    "thead",
    {},
    html(
      "tr",
      {},
      Object.keys(columns).map((name) => html("th", {}, name)),
    ),
  );
  return html(
    "div",
    { class: "stack" },
    html("h1", {}, title),
    card(null, form),
    card(null, html("table", { class: "list" }, head, rows), foot),
  );
}
