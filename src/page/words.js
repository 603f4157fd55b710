// The API's codes as a referee would say them.

/** @import { Schemas } from "./api.js" */
/** @typedef {{reason?: string, winner?: string | null, margin?: number | null}} Result */

export const COLORS = /** @type {const} */ (["black", "white"]);

/** @type {Record<string, string>} */
const WINS = {
  capture: "by the first capture",
  resignation: "by resignation",
  time: "on time",
  forfeit: "by forfeit",
};

/** @type {Record<string, string>} */
const WITHOUT_WINNER = {
  count: "A draw",
  draw: "A draw",
  no_result: "No result",
  both_lose: "Both lose",
  both_win: "Both win",
  both_absent: "Neither player came",
  play_on: "No winner yet",
  withdrawn: "Withdrawn",
  aborted: "Aborted",
};

/** @type {(word: string) => string} */
export const titled = (word) => word.charAt(0).toUpperCase() + word.slice(1).replaceAll("_", " ");

/** @type {(result: Result) => string} */
export function resultText({ winner, margin, reason = "count" }) {
  if (!winner) return WITHOUT_WINNER[reason] ?? "No winner";
  if (reason === "illegal_move")
    return `${titled(winner)} wins: ${winner === "black" ? "White" : "Black"} moved illegally`;
  const how = reason === "count" && margin ? `by ${margin}` : (WINS[reason] ?? "");
  return `${titled(winner)} wins ${how}`.trim();
}

/** @type {(letter: string) => string} */
export const moverText = (letter) => (letter === "B" ? "Black" : "White");

/** @type {(move: string[]) => string} */
export const moveText = ([letter, point]) => `${moverText(letter)} ${point === "pass" ? "passes" : point}`;

/** @type {(preset: string) => string} */
export const rulesText = (preset) =>
  /^[ab]ga$/.test(preset) ? preset.toUpperCase() : preset.split("-").map(titled).join(" ");

/** @type {(terms: Schemas["Terms"]) => string} */
export function termsText({ rules, komi, handicap, penalty_points }) {
  const penalties = COLORS.map(
    (color) => penalty_points?.[color] && `${titled(color)} penalised ${penalty_points[color]}`,
  );
  return [
    `${rulesText(rules.preset)} rules`,
    `komi ${komi}`,
    handicap && `handicap ${handicap}`,
    ...penalties,
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @type {(time: string) => string} */
export const timeText = (time) =>
  new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
