// Why a verdict may be questioned: its doubts, the groups in question and its warnings.
import { aside, card, row } from "./controls.js";
import { h } from "./dom.js";
import { inOwnWords } from "./messages.js";
import { doubtfulGroups } from "./scenes.js";
import { isUnfinished, showButton } from "./stage.js";
import { moverText, moveText } from "./words.js";

/** @import { Schemas } from "./api.js" */
/** @import { Child, Tag } from "./dom.js" */
/** @import { Study } from "./stage.js" */
/** @typedef {{text: string, points: string[], lines: string[][][], result?: string | null, decisive?: boolean}} Entry */

/** @type {(group: Schemas["Group"]) => string} */
function groupText({ color, stones, status, confidence }) {
  const group = `The ${color} ${stones.length > 1 ? "group" : "stone"} at ${stones[0]}`;
  if (status === "unsettled") return `${group} is unsettled: it matters who plays first.`;
  return `${group} is judged ${status === "seki" ? "to be in seki" : status}, with a confidence of ${Math.round(100 * confidence)}%.`;
}

/** @type {(doubts: Schemas["Doubt"][]) => Entry[]} */
const doubtEntries = (doubts) =>
  doubts
    .toSorted((a, b) => Number(b.decisive) - Number(a.decisive))
    .map(({ message, line, ...rest }) => ({ ...rest, text: inOwnWords(message), lines: [line] }));

/** @type {(entries: Entry[], groups: Schemas["Group"][]) => Entry[]} Every group marked "?" gets an entry. */
function withGroups(entries, groups) {
  const told = new Set(entries.flatMap(({ points }) => points));
  const untold = groups.filter(({ stones }) => !stones.every((stone) => told.has(stone)));
  return [
    ...entries,
    ...untold.map((group) => ({ text: groupText(group), points: group.stones, lines: [] })),
  ];
}

/** @type {(entry: Entry, playsLines: boolean) => Tag} */
function item({ text, points, lines, result, decisive }, playsLines) {
  const played = lines.filter((moves) => moves.length);
  return h(
    "li",
    { "data-points": points.join(" ") },
    h("p", {}, text, result && [" The result would be ", h("strong", {}, result), "."]),
    played.map(
      (moves) => !text.includes(moves.map(moveText).join(", ")) && aside(moves.map(moveText).join(", ")),
    ),
    row(
      decisive && h("span", { class: "badge unsure" }, "Could change the winner"),
      points.length > 0 && showButton("Show", { points }),
      played.map(
        (moves) =>
          playsLines &&
          showButton(`Play through: ${moverText(moves[0][0])} first`, { line: { moves, played: 1 } }),
      ),
    ),
  );
}

/** @type {(entries: Entry[], playsLines: boolean) => Child} */
const listed = (entries, playsLines) =>
  entries.length > 0 &&
  card(
    "Doubts",
    h(
      "ul",
      { class: "plain doubts" },
      entries.map((entry) => item(entry, playsLines)),
    ),
  );

/** @type {(study: Study) => Child} */
export function doubtsCard({ verdict, record }) {
  const { doubts = [], disputes, score } = verdict;
  if (isUnfinished(verdict)) return listed(doubtEntries(doubts), Boolean(record));
  const disputed = disputes.map((dispute) => ({
    text: dispute.message ?? groupText(dispute),
    points: dispute.stones,
    lines: [dispute.line, dispute.other_line],
  }));
  const entries = withGroups([...doubtEntries(doubts), ...disputed], score ? doubtfulGroups(score) : []);
  return listed(entries, Boolean(record));
}

/** @type {(score: Schemas["Score"]) => Child} For a count that is no verdict yet. */
export const scoreDoubtsCard = (score) =>
  listed(withGroups(doubtEntries(score.doubts ?? []), score.doubtful), false);

/** @type {(title: string, notes: Schemas["Warning"][]) => Child} */
export const notesCard = (title, notes) =>
  notes.length > 0 &&
  card(
    title,
    h(
      "ul",
      {},
      notes.map(({ message }) => h("li", {}, inOwnWords(message))),
    ),
  );
