// The parts of a ruling, which the board, a stored ruling and a stored game all show.
import * as api from "./api.js";
import { button, card, failure, fill, html } from "./dom.js";
import { moveText, noteText, outcomeText, titled } from "./words.js";

/** @import { Schemas } from "./api.js" */
/** @import { Board, Scene } from "./board.js" */
/** @import { Child } from "./dom.js" */

/** @type {(position: Schemas["Position"]) => Scene} */
export const sceneOfPosition = (position) => ({ rows: position.board, last: position.last_move?.[1] });

/** @type {(score: Schemas["Score"], disputes?: Schemas["Dispute"][]) => Scene} */
export function sceneOfScore(score, disputes = []) {
  const doubtful = [...score.doubtful, ...disputes.filter((dispute) => dispute.status === "unsettled")];
  return {
    rows: score.board,
    ownership: score.ownership,
    dead: score.dead,
    seki: score.seki,
    open: score.open,
    finishing: score.finishing_moves,
    doubtful: doubtful.flatMap((group) => group.stones),
  };
}

/** @type {(verdict: Schemas["Verdict"]) => Scene} */
export const sceneOfVerdict = ({ score, disputes, position, violation }) =>
  score ? sceneOfScore(score, disputes) : { ...sceneOfPosition(position), illegal: violation?.point };

/** @type {(title: string, badge: Child, ...lines: Child[]) => HTMLElement} */
export const headline = (title, badge, ...lines) =>
  html(
    "section",
    { class: "card headline" },
    html("div", { class: "row" }, html("h1", {}, title), badge),
    lines.map((line) => (line ? html("p", {}, line) : null)),
  );

/** @type {(certain: boolean) => HTMLElement} */
export const certainty = (certain) =>
  html("span", { class: certain ? "badge sure" : "badge unsure" }, certain ? "✓ Certain" : "? Not certain");

/** @type {(verdict: Schemas["Verdict"], ...lines: Child[]) => HTMLElement} */
export const verdictHeadline = ({ outcome }, ...lines) =>
  headline(outcomeText(outcome), certainty(outcome.certain), ...lines);

/** @type {(...words: Child[]) => HTMLElement} */
export const notice = (...words) => html("p", { class: "notice" }, words);

/** @type {[string, string][]} */
const ITEMS = [
  ["stones", "Stones"],
  ["territory", "Territory"],
  ["prisoners", "Prisoners"],
  ["dead_stones", "Dead stones"],
  ["pass_stones", "Pass stones"],
  ["handicap_compensation", "Handicap"],
  ["komi", "Komi"],
  ["total", "Total"],
];

/** @type {(score: Schemas["Score"]) => HTMLElement} */
export function countsCard({ counts, rules }) {
  const methods = /** @type {const} */ (["area", "territory"]);
  /** @type {Record<string, number | undefined>[]} */
  const tallies = methods.flatMap((method) => [counts[method].black, counts[method].white]);
  /** @type {(column: number) => string | false} */
  const emphasis = (column) => methods[column >> 1] === rules.scoring && "deciding";
  const items = ITEMS.filter(([item]) => item === "total" || tallies.some((tally) => tally[item]));
  const table = html(
    "table",
    { class: "counts", "aria-label": "Both counts" },
    html(
      "thead",
      {},
      html(
        "tr",
        {},
        html("td"),
        methods.map((method, i) =>
          html(
            "th",
            { colspan: 2, class: emphasis(2 * i) },
            titled(method),
            emphasis(2 * i) && html("small", {}, " decides"),
          ),
        ),
      ),
      html(
        "tr",
        {},
        html("td"),
        tallies.map((_, i) => html("th", { class: emphasis(i) }, i % 2 ? "White" : "Black")),
      ),
    ),
    html(
      "tbody",
      {},
      items.map(([item, label]) =>
        html(
          "tr",
          { class: item },
          html("th", { scope: "row" }, label),
          tallies.map((tally, i) => html("td", { class: emphasis(i) }, tally[item])),
        ),
      ),
    ),
    html(
      "tfoot",
      {},
      html(
        "tr",
        {},
        html("th", { scope: "row" }, "Result"),
        methods.map((method, i) =>
          html("td", { colspan: 2, class: emphasis(2 * i), "data-count": method }, counts[method].result),
        ),
      ),
    ),
  );
  return card(null, table);
}

/** @type {(title: string, notes: Schemas["Warning"][]) => Child} */
export const notesCard = (title, notes) =>
  notes.length > 0 &&
  card(
    title,
    html(
      "ul",
      {},
      notes.map((note) => html("li", {}, noteText(note))),
    ),
  );

/** Buttons and a slider that choose a number from 0 up. */
export class Stepper {
  #slider = html("input", { type: "range", min: 0, "aria-label": "Move" });
  #caption = html("output");
  #choose;
  element;

  /** @param {(index: number) => unknown} choose */
  constructor(choose) {
    this.#choose = choose;
    this.#slider.addEventListener("input", () => choose(this.#slider.valueAsNumber));
    /** @type {(symbol: string, label: string, by: number) => HTMLElement} */
    const step = (symbol, label, by) =>
      button(symbol, () => this.go(this.#slider.valueAsNumber + by), { "aria-label": label, title: label });
    const back = [step("«", "First move", -Infinity), step("‹", "Previous move", -1)];
    const forward = [step("›", "Next move", 1), step("»", "Last move", Infinity)];
    this.element = html("div", { class: "stepper" }, back, this.#slider, forward, this.#caption);
  }

  /** @param {number} last Also where the slider is put. */
  reset(last) {
    this.#slider.max = String(last);
    this.#slider.valueAsNumber = last;
  }

  /** @param {number} index */
  go(index) {
    this.#slider.valueAsNumber = Math.max(0, Math.min(index, Number(this.#slider.max)));
    this.#choose(this.#slider.valueAsNumber);
  }

  /** @param {...Child} words */
  say(...words) {
    fill(this.#caption, ...words);
  }
}

/**
 * Plays a line through on `board`. The API does the capturing.
 * @param {Board} board
 * @param {Schemas["Verdict"]} verdict
 * @param {string[][]} line
 * @param {() => void} leave
 */
export function linePlayer(board, { position, rules }, line, leave) {
  const run = api.latestOnly((error) => stepper.say(failure(error)));
  const stepper = new Stepper((count) =>
    run(async (signal) => {
      const moves = line.slice(0, count);
      const after = await api.validate({ body: { board: position.board, rules, moves }, signal });
      if (!stepper.element.isConnected) return;
      board.show({ rows: after.position.board, line: moves });
      stepper.say(
        count ? `Line, move ${count} of ${line.length}: ${moveText(line[count - 1])}` : "Before the line",
      );
    }),
  );
  stepper.reset(line.length);
  stepper.go(1);
  stepper.element.append(button("Close the line", leave, { class: "wide" }));
  return stepper.element;
}

/** @type {(verdict: Schemas["Verdict"], play: (line: string[][]) => void) => Child} */
export function disputesCard({ disputes }, play) {
  /** @type {(line: string[][]) => Child} */
  const offer = (line) =>
    line.length > 0 &&
    button(`Play through: ${line[0][0] === "B" ? "Black" : "White"} first`, () => play(line));
  const items = disputes.map((dispute) =>
    html(
      "li",
      {},
      html(
        "p",
        {},
        html("strong", {}, `${titled(dispute.color)} ${dispute.stones[0]}: ${dispute.status}`),
        html("small", {}, ` by ${dispute.basis}`),
      ),
      html("p", {}, dispute.message),
      html("div", { class: "row" }, offer(dispute.line), offer(dispute.other_line)),
    ),
  );
  return items.length > 0 && card("Groups in question", html("ul", { class: "plain disputes" }, items));
}

/** @type {(place: HTMLElement, controls: HTMLElement) => void} Puts controls under the board, and the user there. */
export function takeToControls(place, controls) {
  fill(place, controls);
  controls.querySelector("input")?.focus({ preventScroll: true });
  place.parentElement?.scrollIntoView({ block: "nearest" });
}

/** @type {(top: Child, stage: Child[], side: Child | Child[]) => HTMLElement} The layout of every view with a board. */
export const desk = (top, stage, side) =>
  html(
    "div",
    { class: "desk" },
    html("div", { class: "top", "aria-live": "polite" }, top),
    html("div", { class: "stage" }, stage),
    html("div", { class: "side" }, side),
  );
