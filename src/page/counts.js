// The table of both counts.
import { card } from "./controls.js";
import { h } from "./dom.js";
import { COLORS, titled } from "./words.js";

/** @import { Schemas } from "./api.js" */
/** @import { Tag } from "./dom.js" */
/** @typedef {{color: string, tally: Record<string, number | undefined>, class: string | false}} Column */

const METHODS = /** @type {const} */ (["area", "territory"]);
const ITEMS = Object.entries({
  stones: "Stones",
  territory: "Territory",
  prisoners: "Prisoners",
  dead_stones: "Dead stones",
  pass_stones: "Pass stones",
  handicap_compensation: "Handicap",
  komi: "Komi",
  penalty: "Penalty",
  total: "Total",
});

/** @type {(columns: Column[]) => Tag[]} */
const itemRows = (columns) =>
  ITEMS.filter(([item]) => item === "total" || columns.some(({ tally }) => tally[item])).map(
    ([item, label]) =>
      h(
        "tr",
        { class: item },
        h("th", { scope: "row" }, label),
        columns.map((column) => h("td", { class: column.class }, column.tally[item])),
      ),
  );

/** @type {(score: Schemas["Score"]) => Tag} */
export function countsCard({ counts, rules, penalty_points }) {
  const emphasis = (/** @type {string} */ method) => method === rules.scoring && "deciding";
  const columns = METHODS.flatMap((method) =>
    COLORS.map((color) => ({
      color,
      tally: { ...counts[method][color], penalty: -(penalty_points?.[color] ?? 0) || undefined },
      class: emphasis(method),
    })),
  );
  const methods = METHODS.map((method) =>
    h(
      "th",
      { colspan: 2, class: emphasis(method) },
      titled(method),
      emphasis(method) && h("small", {}, " decides"),
    ),
  );
  const colors = columns.map((column) => h("th", { class: column.class }, titled(column.color)));
  const results = METHODS.map((method) =>
    h("td", { colspan: 2, class: emphasis(method), "data-count": method }, counts[method].result),
  );
  return card(
    null,
    h(
      "table",
      { class: "counts", "aria-label": "Both counts" },
      h("thead", {}, h("tr", {}, h("td"), methods), h("tr", {}, h("td"), colors)),
      h("tbody", {}, itemRows(columns)),
      h("tfoot", {}, h("tr", {}, h("th", { scope: "row" }, "Result"), results)),
    ),
  );
}
