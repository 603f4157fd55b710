// The API's codes as a referee would say them.

import { html } from "./dom.js";

/** @import { Schemas } from "./api.js" */

/** @type {Record<string, string>} */
const ENDINGS = {
  capture: "by the first capture",
  resignation: "by resignation",
  time: "on time",
  forfeit: "by forfeit",
  illegal_move: "by an illegal move",
  no_result: "No result",
  both_lose: "Both lose",
  both_win: "Both win",
  play_on: "Play on",
  count: "A draw",
};

/** @type {(word: string) => string} */
export const titled = (word) => word.charAt(0).toUpperCase() + word.slice(1).replaceAll("_", " ");

/** @type {(outcome: Schemas["Decision"] & {reason?: string}) => string} */
export function outcomeText({ winner, margin, reason = "count" }) {
  if (!winner) return ENDINGS[reason] ?? "No winner";
  return `${titled(winner)} wins ${reason === "count" ? `by ${margin}` : (ENDINGS[reason] ?? "")}`.trim();
}

/** @type {(move: string[]) => string} */
export const moveText = ([color, point]) =>
  `${color === "B" ? "Black" : "White"} ${point === "pass" ? "passes" : point}`;

/** @type {(players: Schemas["Players"]) => HTMLElement | null} */
export function playersLine(players) {
  const named = /** @type {const} */ (["black", "white"]).flatMap((color) => {
    const { name, id, rank } = players[color] ?? {};
    const stone = html("span", { class: `dot ${color}`, role: "img", "aria-label": titled(color) });
    return name || id ? [html("span", {}, stone, name ?? id, rank && html("small", {}, ` ${rank}`))] : [];
  });
  return named.length ? html("span", { class: "players" }, named) : null;
}

/** @type {(note: Schemas["Warning"]) => string} Without any closing advice on which field to send. */
export const noteText = ({ message }) =>
  `${titled(message.replace(/;[^;]*`[^;]*$/, "").replaceAll("`", ""))}.`;

/** @type {(preset: string) => string} */
export const rulesText = (preset) => (/^[ab]ga$/.test(preset) ? preset.toUpperCase() : titled(preset));

/** @type {(terms: Schemas["Terms"]) => string} */
export function termsText({ rules, size, komi, handicap }) {
  const terms = `${size.join("×")} · ${rulesText(rules.preset ?? "")} rules · komi ${komi}`;
  return handicap ? `${terms} · handicap ${handicap}` : terms;
}

/** @type {(time: string) => string} */
export const timeText = (time) =>
  new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
