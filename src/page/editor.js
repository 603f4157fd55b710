// Placing stones by hand: the position, and the controls for it.
import { button, field, html, options, set } from "./dom.js";

/** @import { Spot } from "./board.js" */

/** @type {(size: number) => string[]} */
export const emptyRows = (size) => Array(size).fill(".".repeat(size));

export class Editor {
  #rows;
  #stone = "X";
  #size = html("select", {}, options([["", "Keep this board"], ...["9", "13", "19"].map((n) => [n, `Empty ${n}×${n}`])]));
  #captures;
  #tools = [["X", "● Black"], ["O", "○ White"]].map(([stone, label]) => button(label, () => this.#pick(stone), { value: stone }));
  element;

  /**
   * @param {string[]} rows
   * @param {{black?: number, white?: number}} captures
   * @param {(rows: string[]) => void} draw
   * @param {(position: object) => void} count
   */
  constructor(rows, captures, draw, count) {
    this.#rows = rows;
    this.draw = draw;
    this.#captures = [captures.black, captures.white].map((value) => html("input", { type: "number", min: 0, value, placeholder: "unknown" }));
    this.#size.addEventListener("change", () => {
      if (this.#size.value) draw((this.#rows = emptyRows(Number(this.#size.value))));
    });
    this.element = html(
      "div",
      { class: "editor" },
      html("div", { class: "row", role: "group", "aria-label": "Stone to place" }, this.#tools, button("Count", () => count(this.#position()), { class: "primary" })),
      html("div", { class: "row" }, field("Board", this.#size), field("Taken by Black", this.#captures[0]), field("Taken by White", this.#captures[1])),
    );
    this.#pick("X");
    draw(rows);
  }

  /** @param {Spot} spot A second tap takes the stone off again. */
  tap({ x, y }) {
    const row = this.#rows[y];
    this.#rows = this.#rows.with(y, row.slice(0, x) + (row[x] === this.#stone ? "." : this.#stone) + row.slice(x + 1));
    this.#size.value = "";
    this.draw(this.#rows);
  }

  /** @param {string} stone */
  #pick(stone) {
    this.#stone = stone;
    for (const tool of this.#tools) set(tool, { "aria-pressed": String(tool.value === stone) });
  }

  #position() {
    const [black, white] = this.#captures.map((input) => input.value);
    return { board: this.#rows, captures: black || white ? { black: Number(black), white: Number(white) } : null };
  }
}
