// The API's codes as a referee would say them.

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
export const moveText = ([color, point]) => `${color === "B" ? "Black" : "White"} ${point === "pass" ? "passes" : point}`;

/** @type {(player?: Schemas["Player"]) => string} */
export const playerText = (player) => [player?.name ?? player?.id, player?.rank].filter(Boolean).join(" ");

/** @type {(players?: Schemas["Players"] | null) => string} */
export function playersText(players) {
  const [black, white] = [playerText(players?.black), playerText(players?.white)];
  return black || white ? `● ${black || "Black"} · ○ ${white || "White"}` : "";
}

/** @type {(preset: string) => string} */
export const rulesText = (preset) => (/^[ab]ga$/.test(preset) ? preset.toUpperCase() : titled(preset));

/** @type {(terms: Schemas["Terms"]) => string} */
export function termsText({ rules, size, komi, handicap }) {
  const terms = `${size.join("×")} · ${rulesText(rules.preset ?? "")} rules · komi ${komi}`;
  return handicap ? `${terms} · handicap ${handicap}` : terms;
}

/** @type {(time: string) => string} */
export const timeText = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
