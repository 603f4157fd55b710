// The top of a screen with a verdict: the result, how sure it is, and what went wrong in the game.
import { answerOf } from "./answers.js";
import { notice } from "./controls.js";
import { h } from "./dom.js";
import { estimateOf, isUnfinished, showButton } from "./stage.js";
import { resultText, titled } from "./words.js";

/** @import { Schemas } from "./api.js" */
/** @import { Child, Tag } from "./dom.js" */
/** @import { Study } from "./stage.js" */

const MOST_FAULTS = 3;

/** @type {(title: string, badge: Child, players: Child, detail: Child) => Tag} */
export const headline = (title, badge, players, detail) =>
  h(
    "section",
    { class: "card headline", "aria-live": "polite" },
    h("h1", { tabindex: -1 }, title),
    badge,
    players,
    h("p", {}, detail),
  );

/** @type {(outcome: Schemas["Outcome"], isCounted: boolean) => Child} */
export function certainty({ certain, reason, winner }, isCounted) {
  if (reason === "play_on" || (certain && !isCounted)) return null;
  const what = winner ? "Winner" : "Result";
  return h(
    "span",
    { class: certain ? "badge" : "badge unsure" },
    certain ? `✓ ${what} certain` : `? ${what} not certain`,
  );
}

/** @type {(study: Study) => string} */
function estimateText(study) {
  const { value, error } = answerOf(() => estimateOf(study));
  if (!value) return error || !study.record ? "Play stopped with much of the board open." : "Estimating…";
  const points = Math.round(Math.abs(value.lead));
  const lead = points ? `${value.lead > 0 ? "Black" : "White"} leads by about ${points}` : "about even";
  return `Estimate: ${lead}. It is not a result.`;
}

/** @type {(study: Study, players: Child, detail: string) => Tag} */
export function verdictHeadline(study, players, detail) {
  const { outcome, score } = study.verdict;
  if (isUnfinished(study.verdict)) return headline("Unfinished game", null, players, estimateText(study));
  const next = outcome.to_play && `Play goes on, and ${titled(outcome.to_play)} moves first.`;
  return headline(resultText(outcome), certainty(outcome, Boolean(score)), players, next ?? detail);
}

/** @type {(study: Study) => Tag[]} Illegal moves and cycles, each with the way to it. */
export function faultNotices({ verdict: { violations, cycles, outcome }, record }) {
  const repeats = cycles.map(({ move_number, repeats_move, last_move }) => ({
    move_number,
    message:
      `Move ${move_number} brings back the board ${repeats_move ? `after move ${repeats_move}` : "of the start"}` +
      (last_move > move_number ? `, and the cycle goes on to move ${last_move}.` : ".") +
      (outcome.reason === "no_result" ? " A game that stops in a cycle has no result." : ""),
  }));
  const more = violations.length - MOST_FAULTS;
  const shown = [...violations.slice(0, MOST_FAULTS), ...repeats.slice(-1)].map(({ message, move_number }) =>
    notice(message, record && showButton(`Go to move ${move_number}`, { move: move_number })),
  );
  return more > 0
    ? [...shown, notice(`There are more illegal moves, from move ${violations[MOST_FAULTS].move_number} on.`)]
    : shown;
}
