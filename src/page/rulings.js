// The list of rulings, newest first, and its CSV.
import * as api from "./api.js";
import { button, link, playersLine } from "./controls.js";
import { h } from "./dom.js";
import { filterField, filterOf, listView } from "./lists.js";
import { reporting } from "./state.js";
import { resultText, timeText } from "./words.js";

/** @import { Schemas } from "./api.js" */
/** @import { Child } from "./dom.js" */

const PAGE = 50;

/** @type {Record<string, {label: string, query: object}>} */
const KINDS = {
  "": { label: "All", query: {} },
  standing: { label: "Those that stand", query: { current: true } },
  unchecked: { label: "Those to check", query: { current: true, needs_person: true } },
  conflicting: { label: "Those in conflict", query: { current: true, conflicting: true } },
};

function filters() {
  const sought = filterOf("rulings", "sought");
  const [, number] = /^#?(\d+)$/.exec(sought) ?? [];
  return {
    reference_prefix: filterOf("rulings", "round") || undefined,
    ...(number ? { sequence: Number(number) } : { player_name: sought || undefined }),
    ...KINDS[filterOf("rulings", "kind")].query,
  };
}

/** A pairing program must not read a result that was overturned, so the file has only those that stand. */
async function downloadCsv() {
  const parts = [];
  /** @type {string | null} */
  let after = null;
  do {
    const response = await api.request({
      path: "rulings",
      query: { ...filters(), current: true, format: "csv", after },
    });
    const text = await response.text();
    parts.push(after ? text.slice(text.indexOf("\n") + 1) : text);
    after = response.headers.get("Shinpan-Next");
  } while (after);
  const href = URL.createObjectURL(new Blob(parts, { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: "rulings.csv" }).click();
  URL.revokeObjectURL(href);
}

/** @type {(ruling: Schemas["Ruling"]) => Child} */
function status({ superseded_by, supersedes, conflicts_with, needs_person, outcome }) {
  if (superseded_by) return h("small", {}, "Replaced");
  if (outcome.reason === "withdrawn") return h("small", {}, "No result stands");
  const worry = conflicts_with.length
    ? "in conflict"
    : !outcome.certain
      ? "not certain"
      : needs_person && "to check";
  const text = ["Stands", supersedes && "corrected", worry].filter(Boolean).join(", ");
  return h("span", { class: worry ? "badge unsure" : "badge" }, text);
}

export const rulingsView = () =>
  listView(
    "Rulings",
    [
      filterField("rulings", "round", "Round", "open/r3/"),
      filterField("rulings", "sought", "Name or number"),
      filterField(
        "rulings",
        "kind",
        "Show",
        Object.entries(KINDS).map(([name, { label }]) => [name, label]),
      ),
      button("Download CSV", () => reporting(downloadCsv), { title: "Those of this list that stand" }),
    ],
    api.rulings({ ...filters(), order: "newest", limit: PAGE }),
    {
      Ruling: ({ id, sequence, outcome, superseded_by }) =>
        link(`rulings/${id}`, `${sequence}. `, h(superseded_by ? "s" : "span", {}, resultText(outcome))),
      Status: status,
      Players: ({ players }) => playersLine(players),
      Reference: ({ reference }) => reference,
      Issued: ({ issued_at }) => timeText(issued_at),
    },
  );
