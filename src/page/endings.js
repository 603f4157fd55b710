// The results that a referee can declare, by the name that a draft keeps.
import { COLORS, resultText, titled } from "./words.js";

/** @import { Schemas } from "./api.js" */
/** @import { Draft } from "./drafts.js" */
/** @typedef {NonNullable<Schemas["Case"]["declared"]>} Declared */

/** Counts the board, whatever the record or an earlier ruling says of the end. */
export const RECOUNT = "recount";

const WITH_WINNER = /** @type {const} */ (["count", "resignation", "time", "forfeit", "illegal_move"]);
const WITHOUT = /** @type {const} */ ([
  "draw",
  "both_absent",
  "no_result",
  "both_lose",
  "both_win",
  "withdrawn",
]);
const NOT_FOR_STORED_GAMES = ["count", "draw", "both_absent"];

/** @type {Record<string, Declared>} */
export const ENDINGS = Object.fromEntries([
  ...WITH_WINNER.flatMap((reason) => COLORS.map((winner) => [`${winner} ${reason}`, { reason, winner }])),
  ...WITHOUT.map((reason) => [reason, { reason }]),
]);

/** @type {(declared: Declared) => string} */
function endingText(declared) {
  const { reason, winner = "" } = declared;
  if (reason === "count") return `${titled(winner)} wins on points, as reported`;
  if (reason === "forfeit") return `${resultText(declared)}, or a no-show`;
  return reason === "withdrawn" ? "Withdraw the ruling" : resultText(declared);
}

/** @type {(draft: Draft, hasStones: boolean) => string[][]} */
export function endingChoices({ source, appeal }, hasStones) {
  const unchanged = { slip: "Choose…", ruling: "As it was ruled" }[/** @type {string} */ (source.kind)];
  const declared = Object.entries(ENDINGS)
    .filter(([, { reason }]) => reason !== "withdrawn" || appeal)
    .filter(([, { reason }]) => source.kind !== "game" || !NOT_FOR_STORED_GAMES.includes(reason))
    .map(([name, ending]) => [name, endingText(ending)]);
  const recounts = hasStones && source.kind !== "game";
  return [
    ["", unchanged ?? "As the game shows"],
    ...(recounts ? [[RECOUNT, "Count the board afresh"]] : []),
    ...declared,
  ];
}
