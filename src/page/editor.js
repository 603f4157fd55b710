// Placing stones by hand: the position, and the controls for it.
import { button, field, html, options, set } from "./dom.js";

/** @import { Spot } from "./board.js" */
/** @typedef {{board: string[], captures?: {black?: number, white?: number}, handicap?: number}} Setup */

/** @type {(size: number) => string[]} */
export const emptyRows = (size) => Array(size).fill(".".repeat(size));

/** @type {(value: number | undefined, placeholder: string) => HTMLInputElement} */
const counter = (value, placeholder) => html("input", { type: "number", min: 0, value, placeholder });

/**
 * @param {Setup} setup
 * @param {(rows: string[]) => void} draw
 * @param {(setup: Setup) => void} count
 */
export function editor({ board: rows, captures, handicap }, draw, count) {
  let stone = "X";
  const sizes = ["9", "13", "19"].map((size) => [size, `Empty ${size}×${size}`]);
  const size = html("select", { onchange: clear }, options([["", "As it is"], ...sizes]));
  const [black, white] = [counter(captures?.black, "unknown"), counter(captures?.white, "unknown")];
  const stones = counter(handicap, "none");
  const tools = [
    ["X", "Black"],
    ["O", "White"],
  ].map(([value, label]) =>
    button(label, () => pick(value), { value, class: `tool ${label.toLowerCase()}` }),
  );

  /** @param {string} picked */
  function pick(picked) {
    stone = picked;
    for (const tool of tools) set(tool, { "aria-pressed": String(tool.value === stone) });
  }

  function clear() {
    if (size.value) draw((rows = emptyRows(Number(size.value))));
  }

  /** @param {Spot} spot A second tap takes the stone off again. */
  function tap({ x, y }) {
    const row = rows[y];
    rows = rows.with(y, row.slice(0, x) + (row[x] === stone ? "." : stone) + row.slice(x + 1));
    size.value = "";
    draw(rows);
  }

  function finish() {
    const captures =
      black.value || white.value ? { black: Number(black.value), white: Number(white.value) } : undefined;
    count({ board: rows, captures, handicap: Number(stones.value) });
  }

  pick(stone);
  draw(rows);
  const fields = [
    field("Board", size),
    field("Handicap", stones),
    field("Taken by Black", black),
    field("Taken by White", white),
  ];
  const buttons = html("div", { class: "row" }, tools, button("Count", finish, { class: "primary" }));
  return { tap, element: html("div", { class: "editor" }, buttons, html("div", { class: "row" }, fields)) };
}
