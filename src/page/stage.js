// The board of a verdict, with the controls that step through its moves or through a line. The API does the capturing.
import { answerOf, ask, latest } from "./answers.js";
import * as api from "./api.js";
import { board } from "./board.js";
import { aside, button, changing, failure, stack } from "./controls.js";
import { h } from "./dom.js";
import { EMPTY_ROWS } from "./points.js";
import { sceneOfEstimate, sceneOfPosition, sceneOfVerdict } from "./scenes.js";
import { state, update } from "./state.js";
import { moveText } from "./words.js";

/** @import { Played, Schemas } from "./api.js" */
/** @import { Scene, Spot } from "./board.js" */
/** @import { Child, Tag } from "./dom.js" */
/** @import { Viewpoint } from "./state.js" */

/**
 * @typedef {object} Study A verdict and the game behind it.
 * @property {Schemas["Verdict"]} verdict
 * @property {(() => Played) | null} record Null for a player's link, which may ask nothing else.
 */
/** @typedef {{scene: Scene, caption: string}} Picture */

/** @type {(label: string, viewpoint: Viewpoint) => Tag} A button that takes the user to the board. */
export const showButton = (label, viewpoint) =>
  button(label, () => update(() => (state.viewpoint = viewpoint)), {
    "data-leads": viewpoint.points ? ".board" : ".stepper input",
  });

/** @type {(verdict: Schemas["Verdict"]) => boolean} So much of the board is open that a count means nothing. */
export const isUnfinished = ({ outcome, doubts = [] }) =>
  outcome.reason === "play_on" && doubts.some(({ code, points }) => code === "unfinished" && points.length);

/** @type {(study: Study) => Schemas["Estimate"] | null} */
export const estimateOf = ({ verdict, record }) =>
  record && isUnfinished(verdict)
    ? ask(api.estimate(record(), { rules: verdict.rules, komi: verdict.komi }))
    : null;

/** @type {(verdict: Schemas["Verdict"]) => number} An illegal last move is not part of the position. */
const lastMoveOf = ({ position, violation }) => Math.max(position.move_number, violation?.move_number ?? 0);

/** @type {(study: Study, isTappable: boolean) => Picture} */
function pictureOf(study, isTappable) {
  const { verdict, record } = study;
  const { move, line, points } = state.viewpoint;
  const { rules, position } = verdict;
  if (line) {
    const moves = line.moves.slice(0, line.played);
    const after = ask(api.validation({ body: { board: position.board, rules, moves } })).position;
    const caption = line.played
      ? `Line, move ${line.played} of ${line.moves.length}: ${moveText(moves[line.played - 1])}`
      : "Before the line";
    return { scene: { rows: after.board, line: moves }, caption };
  }
  if (move !== undefined && record) {
    const then = ask(api.validation(record(), { rules, until: move, dead: "auto" }));
    const violation = then.violations.find(({ move_number }) => move_number === move);
    const { last_move } = then.position;
    const caption = last_move
      ? `Move ${move} of ${lastMoveOf(verdict)}: ${moveText(last_move)}`
      : "The start";
    return {
      scene: { ...sceneOfPosition(then.position), illegal: violation?.point },
      caption: violation?.message ?? caption,
    };
  }
  const estimate = answerOf(() => estimateOf(study)).value;
  const end = isUnfinished(verdict) ? sceneOfPosition(position) : sceneOfVerdict(verdict);
  const hint = isTappable ? "Tap a group to flip it between dead and alive." : "The last position.";
  return {
    scene: { ...(estimate ? sceneOfEstimate(estimate) : end), pointed: points },
    caption: estimate ? "The marks are an estimate." : hint,
  };
}

/** @type {(at: number, last: number, choose: (number: number) => unknown) => Tag} */
function stepper(at, last, choose) {
  /** @type {(symbol: string, label: string, to: number) => Tag} */
  const step = (symbol, label, to) =>
    button(symbol, () => update(() => choose(Math.max(0, Math.min(to, last)))), {
      "aria-label": label,
      title: label,
    });
  const oninput = changing((value) => choose(Number(value)));
  return h(
    "div",
    { class: "stepper" },
    [step("«", "First move", 0), step("‹", "Previous move", at - 1)],
    h("input", { type: "range", min: 0, max: last, value: at, "aria-label": "Move", oninput }),
    [step("›", "Next move", at + 1), step("»", "Last move", last)],
  );
}

/** @type {(study: Study) => Child} */
function stepperOf({ verdict, record }) {
  const { move, line } = state.viewpoint;
  if (line) return stepper(line.played, line.moves.length, (played) => (line.played = played));
  const last = lastMoveOf(verdict);
  const choose = (/** @type {number} */ number) => (state.viewpoint = number < last ? { move: number } : {});
  return record && last > 0 && stepper(move ?? last, last, choose);
}

/** @type {(study: Study | undefined, tap?: (spot: Spot) => unknown, isStale?: boolean) => Tag} */
export function stage(study, tap, isStale = false) {
  const { move, line, points } = state.viewpoint;
  const isAtEnd = move === undefined && !line;
  const answer = answerOf(() => study && pictureOf(study, Boolean(tap)));
  const picture = latest("picture", answer);
  return stack(
    h(
      "div",
      { "aria-busy": String(isStale || Boolean(study && !answer.value)) },
      board(picture?.scene ?? { rows: EMPTY_ROWS }, isAtEnd ? tap : undefined),
    ),
    study && stepperOf(study),
    h(
      "div",
      { class: "caption" },
      aside(picture?.caption),
      (!isAtEnd || Boolean(points?.length)) && showButton("Back to the end", { points: [] }),
    ),
    failure(answer.error),
  );
}
