// Turns a draft's boxes into the fields of a request. An empty box is never taken for 0.
import { ENDINGS } from "./endings.js";
import { rowsOf } from "./points.js";

/** @import { Fields, Schemas } from "./api.js" */
/** @import { Draft, Source } from "./drafts.js" */

/** The user has yet to fill something in. Nothing has failed. */
export class Incomplete extends Error {}

/** @type {(text: string, control: string) => number} */
function numberOf(text, control) {
  const figure = text.normalize("NFKC").trim().replace(",", ".");
  if (!/^[-+]?(\d+\.?\d*|\.\d+)$/.test(figure)) throw new Incomplete(`Type a number under ${control}.`);
  return Number(figure);
}

/** @type {(text: string | undefined, control: string) => number | undefined} */
const optionalNumberOf = (text, control) => (text?.trim() ? numberOf(text, control) : undefined);

/** @type {(draft: Draft) => Fields} */
export function termsOf({ source, options, terms: { rules, komi, handicap } }) {
  if (source.kind === "board" && !rules) throw new Incomplete("Choose the rules.");
  const mayLackKomi = komi === undefined && source.kind !== "board";
  return {
    rules: options && options.preset === rules ? options : rules,
    komi: mayLackKomi ? undefined : numberOf(komi ?? "", "Komi"),
    handicap: optionalNumberOf(handicap, "Handicap"),
  };
}

/** @type {(source: Source & {kind: "board"}, needsPrisoners: boolean) => Fields} */
export function positionOf({ stones, taken, toPlay }, needsPrisoners) {
  const hasPrisoners = needsPrisoners || taken.black.trim() || taken.white.trim();
  return {
    board: rowsOf(stones),
    to_play: /** @type {Schemas["Color"]} */ (toPlay) || undefined,
    captures: hasPrisoners
      ? { black: numberOf(taken.black, "Taken by Black"), white: numberOf(taken.white, "Taken by White") }
      : undefined,
  };
}

/** @type {(draft: Draft) => Fields["declared"]} */
export function declaredOf({ ending, margin }) {
  const declared = ENDINGS[ending];
  return declared?.reason === "count"
    ? { ...declared, margin: optionalNumberOf(margin, "Margin") }
    : declared;
}
