// Placing stones by hand. The board is checked as it grows, so a position that is refused never leaves the editor.
import { answerOf, ask } from "./answers.js";
import * as api from "./api.js";
import { board } from "./board.js";
import {
  aside,
  button,
  card,
  choiceField,
  failure,
  layout,
  notice,
  numberField,
  row,
  stack,
} from "./controls.js";
import { openAppeal, startDraft } from "./drafts.js";
import { headline } from "./headline.js";
import { recordOf } from "./judging.js";
import { rowsOf, stonesOf } from "./points.js";
import { go, state, update } from "./state.js";
import { termsFields } from "./terms.js";
import { Incomplete, termsOf } from "./typed.js";
import { COLORS, titled } from "./words.js";

/** @import { Schemas } from "./api.js" */
/** @import { Child, Tag } from "./dom.js" */
/** @import { Draft, Source, Stones } from "./drafts.js" */
/** @typedef {Draft & {source: Source & {kind: "board"}, editor: NonNullable<Draft["editor"]>}} Editing */

const SIZES = ["9×9", "13×13", "19×19"];
const MOST_UNDOS = 100;

const newEditor = () => ({ stone: "X", undo: [], from: state.lastDraft });

/** A new board takes nothing from the last game. */
export function placeStones() {
  const stones = { size: [19, 19], at: {} };
  startDraft(
    { kind: "board", stones, taken: { black: "", white: "" }, toPlay: "" },
    { ...openAppeal(), editor: newEditor() },
  );
}

/** Edits a copy, so that Cancel has something to go back to. @type {(draft: Draft, verdict?: Schemas["Verdict"]) => void} */
export function editStones({ source, terms, options, labels }, verdict) {
  const carried = { labels, ...openAppeal(), editor: newEditor() };
  if (source.kind === "board" || !verdict) return startDraft(source, { terms, options, ...carried });
  const { position, rules, komi, handicap, warnings } = verdict;
  const knowsPrisoners = !warnings.some(({ code }) => code === "captures_assumed");
  const [black, white] = COLORS.map((color) =>
    knowsPrisoners ? String(position.captures[color] ?? "") : "",
  );
  startDraft(
    { kind: "board", stones: stonesOf(position.board), taken: { black, white }, toPlay: position.to_play },
    {
      terms: { rules: rules.preset, komi: String(komi), handicap: String(handicap || "") },
      options: rules,
      ...carried,
    },
  );
}

/** @type {(draft: Editing, change: Partial<Stones>) => void} */
function changeStones({ source, editor }, change) {
  editor.undo = [...editor.undo.slice(1 - MOST_UNDOS), source.stones];
  source.stones = { ...source.stones, ...change };
}

/** @type {(draft: Editing, point: string) => void} A second tap takes the stone off again. */
function place(draft, point) {
  const { [point]: before, ...others } = draft.source.stones.at;
  const { stone } = draft.editor;
  changeStones(draft, { at: before === stone ? others : { ...others, [point]: stone } });
}

/** @type {(draft: Editing) => Tag} */
function tools(draft) {
  const { source, editor } = draft;
  const stones = COLORS.map((color, index) => {
    const stone = "XO"[index];
    const attributes = { class: `tool ${color}`, "aria-pressed": String(editor.stone === stone) };
    return button(titled(color), () => update(() => (editor.stone = stone)), attributes);
  });
  const undo = () => update(() => (source.stones = editor.undo.pop() ?? source.stones));
  const clear = () => update(() => changeStones(draft, { at: {} }));
  return row(stones, button("Undo", editor.undo.length > 0 && undo), button("Clear", clear));
}

/** @type {(draft: Editing) => Child[]} */
function positionFields(draft) {
  const { source } = draft;
  const size = source.stones.size.join("×");
  const sizes = [...new Set([...SIZES, size])].map((name) => [name, name]);
  const turns = [["", "Not known"], ...COLORS.map((color) => [color, titled(color)])];
  const outside =
    Object.keys(source.stones.at).length - Object.keys(stonesOf(rowsOf(source.stones)).at).length;
  return [
    row(
      choiceField("Size", size, sizes, (name) => changeStones(draft, { size: name.split("×").map(Number) })),
      choiceField("To play", source.toPlay, turns, (color) => (source.toPlay = color)),
    ),
    outside > 0 &&
      notice(`Stones outside this size: ${outside}. They are not counted, and come back with a larger one.`),
    row(
      COLORS.map((color) =>
        numberField(`Taken by ${titled(color)}`, source.taken[color], (text) => (source.taken[color] = text)),
      ),
    ),
  ];
}

/** @param {Editing} draft @param {Child} banner */
export function editorView(draft, banner) {
  const { value, error } = answerOf(() => {
    const terms = termsOf(draft);
    return ask(api.validation(recordOf(draft), terms));
  });
  const count = () => update(() => delete (/** @type {Draft} */ (draft).editor));
  const cancel = () => go(draft.editor.from in state.drafts ? `board/${draft.editor.from}` : "board");
  return layout({
    top: [headline("Place stones", null, null, "Tap a point for a stone, and again to take it off."), banner],
    stage: stack(
      board({ rows: rowsOf(draft.source.stones) }, ({ name }) => place(draft, name)),
      tools(draft),
    ),
    side: [
      card(
        null,
        termsFields(draft),
        positionFields(draft),
        row(button("Count", value && count, { class: "primary" }), button("Cancel", cancel)),
        error instanceof Incomplete ? aside(error.message) : failure(error),
      ),
    ],
  });
}
