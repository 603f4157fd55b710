// Draws a board and reports taps. It knows where points are, and nothing of the rules.
// Every mark has a shape of its own, so none depends on colour.
import { fill, html, set, svg } from "./dom.js";

/**
 * @typedef {object} Scene
 * @property {string[]} rows
 * @property {string[]} [ownership]
 * @property {string[]} [dead]
 * @property {string[]} [seki]
 * @property {string[]} [doubtful]
 * @property {string[]} [open]
 * @property {string[][]} [finishing] Moves, each a colour's letter and a point.
 * @property {string[][]} [line] The same, numbered from 1.
 * @property {string} [last]
 * @property {string} [illegal]
 */
/** @typedef {"black" | "white" | "dead" | "seki" | "doubtful" | "open" | "finishing" | "illegal"} Mark */

const COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ";
const MARGIN = 1.15;
/** @type {Record<string, "black" | "white">} */
const COLORS = { X: "black", O: "white", B: "black", W: "white" };
/** @type {Record<Mark, string>} */
const MEANINGS = {
  black: "Black's point",
  white: "White's point",
  dead: "dead",
  seki: "seki",
  doubtful: "doubtful",
  open: "still open",
  finishing: "filled to count",
  illegal: "illegal move",
};
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @typedef {{name: string, x: number, y: number, stone?: string, marks: Mark[], scene: Scene}} Spot */

/** @type {(scene: Scene, x: number, y: number) => Spot} */
function spotAt(scene, x, y) {
  const name = `${COLUMNS[x]}${scene.rows.length - y}`;
  const stone = COLORS[scene.rows[y][x]];
  const owner = COLORS[scene.ownership?.[y][x] ?? "."];
  const marks = /** @type {const} */ (["dead", "seki", "doubtful"]).filter((mark) =>
    scene[mark]?.includes(name),
  );
  /** @type {Spot} */
  const spot = { name, x, y, stone, marks, scene };
  if (!stone && scene.finishing?.some((move) => move[1] === name)) spot.marks = ["finishing"];
  else if (!stone && owner) spot.marks = [owner];
  else if (!stone && scene.open?.includes(name)) spot.marks = ["open"];
  if (scene.illegal === name) spot.marks.push("illegal");
  return spot;
}

/** @type {(mark: Mark, spot?: Spot) => SVGElement} */
function drawMark(mark, spot) {
  const attributes = { class: `mark ${mark}` };
  switch (mark) {
    case "black":
    case "white":
      return svg("rect", { ...attributes, x: -0.17, y: -0.17, width: 0.34, height: 0.34, rx: 0.03 });
    case "dead":
      return svg("path", { ...attributes, d: "M-.21-.21L.21.21M.21-.21L-.21.21" });
    case "seki":
      return svg("path", { ...attributes, d: "M0-.27L.25.17H-.25Z" });
    case "open":
      return svg("path", { ...attributes, d: "M0-.15L.15 0L0 .15L-.15 0Z" });
    case "finishing": {
      const mover = spot?.scene.finishing?.find((move) => move[1] === spot.name)?.[0] ?? "B";
      return svg("circle", { class: `mark finishing by-${COLORS[mover]}`, r: 0.27 });
    }
    case "doubtful":
      return svg(
        "g",
        attributes,
        svg("circle", { cx: 0.27, cy: -0.27, r: 0.25 }),
        svg("text", { x: 0.27, y: -0.13 }, "?"),
      );
    case "illegal":
      return svg("g", attributes, svg("circle", { r: 0.6 }), svg("path", { d: "M-.42.42L.42-.42" }));
  }
}

/** @type {(spot: Spot) => SVGElement} */
function drawSpot(spot) {
  const { scene, stone, marks, name } = spot;
  const number = (scene.line?.findLastIndex((move) => move[1] === name) ?? -1) + 1;
  return svg(
    "g",
    { transform: `translate(${spot.x} ${spot.y})`, class: stone && `on-${stone}`, "data-point": name },
    stone && !marks.includes("dead") && svg("circle", { class: "shadow", cx: 0.04, cy: 0.06, r: 0.48 }),
    stone && svg("circle", { class: `stone ${stone}${marks.includes("dead") ? " taken" : ""}`, r: 0.475 }),
    marks.map((mark) => drawMark(mark, spot)),
    stone && number > 0 && svg("text", { class: "number", y: 0.2 }, number),
    stone && scene.last === name && !marks.length && svg("circle", { class: "last", r: 0.25 }),
  );
}

/** @type {(size: number) => number[]} */
function starLines(size) {
  const edge = size < 13 ? 2 : 3;
  return size < 8 ? [] : [edge, size - 1 - edge, ...(size % 2 && size > 13 ? [(size - 1) / 2] : [])];
}

/** @type {(width: number, height: number) => SVGElement[]} */
function drawGrid(width, height) {
  const columns = [...Array(width).keys()];
  const rows = [...Array(height).keys()];
  const lines = [...columns.map((x) => `M${x} 0V${height - 1}`), ...rows.map((y) => `M0 ${y}H${width - 1}`)];
  const stars = starLines(width).flatMap((x) => starLines(height).map((y) => [x, y]));
  if (width % 2 && height % 2 && stars.length === 4) stars.push([(width - 1) / 2, (height - 1) / 2]);
  /** @type {(x: number, y: number, text: string | number) => SVGElement} */
  const label = (x, y, text) => svg("text", { class: "coordinate", x, y, dy: ".36em" }, text);
  return [
    svg("path", { class: "grid", d: lines.join("") }),
    svg("rect", { class: "grid frame", width: width - 1, height: height - 1 }),
    ...stars.map(([cx, cy]) => svg("circle", { class: "star", cx, cy, r: 0.09 })),
    ...columns.flatMap((x) => [-0.8, height - 0.2].map((y) => label(x, y, COLUMNS[x]))),
    ...rows.flatMap((y) => [-0.8, width - 0.2].map((x) => label(x, y, height - y))),
  ];
}

function drawShading() {
  /** @type {(id: string, light: string, dark: string) => SVGElement} */
  const gloss = (id, light, dark) =>
    svg(
      "radialGradient",
      { id, cx: 0.35, cy: 0.3, r: 0.75 },
      [light, dark].map((color, offset) => svg("stop", { offset, "stop-color": color })),
    );
  return svg("defs", {}, gloss("slate", "#5d5d60", "#0b0b0c"), gloss("shell", "#ffffff", "#d5d2ca"));
}

export class Board {
  /** @type {Scene} */
  #scene = { rows: ["."] };
  #cursor = { x: 3, y: 3 };
  #ring = svg("rect", { class: "cursor", width: 1.06, height: 1.06, rx: 0.2 });
  #picture = svg("svg", {
    class: "board",
    tabindex: 0,
    role: "application",
    "aria-label": "Board. Arrow keys move; Enter taps a point.",
  });
  #spoken = html("p", { class: "unseen", "aria-live": "polite" });
  #legend = html("ul", { class: "legend", "aria-label": "Marks on the board" });
  element = html("figure", {}, this.#picture, this.#legend, this.#spoken);

  /** @param {(spot: Spot) => unknown} [tap] */
  constructor(tap = () => {}) {
    const tapCursor = () => tap(spotAt(this.#scene, this.#cursor.x, this.#cursor.y));
    this.#picture.addEventListener("click", (event) => {
      const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(
        this.#picture.getScreenCTM()?.inverse(),
      );
      if (this.#moveCursor(Math.round(at.x), Math.round(at.y))) tapCursor();
    });
    this.#picture.addEventListener("keydown", (event) => {
      const step = ARROWS[event.key];
      if (step) this.#moveCursor(this.#cursor.x + step[0], this.#cursor.y + step[1]);
      else if (event.key === "Enter" || event.key === " ") tapCursor();
      else return;
      event.preventDefault();
    });
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#scene = scene;
    const [width, height] = [scene.rows[0].length, scene.rows.length];
    const [across, down] = [width - 1 + 2 * MARGIN, height - 1 + 2 * MARGIN];
    const spots = scene.rows.flatMap((row, y) => [...row].map((_, x) => spotAt(scene, x, y)));
    set(this.#picture, {
      viewBox: `${-MARGIN} ${-MARGIN} ${across} ${down}`,
      "data-small": Math.max(width, height) < 12,
    });
    fill(
      this.#picture,
      drawShading(),
      svg("rect", { class: "wood", x: -MARGIN, y: -MARGIN, width: across, height: down, rx: across / 70 }),
      drawGrid(width, height),
      spots.filter((spot) => spot.stone || spot.marks.length).map(drawSpot),
      this.#ring,
    );
    const used = new Set(spots.flatMap((spot) => spot.marks));
    const marks = /** @type {Mark[]} */ (Object.keys(MEANINGS)).filter((mark) => used.has(mark));
    fill(
      this.#legend,
      marks.map((mark) =>
        html("li", {}, svg("svg", { viewBox: "-.7 -.7 1.4 1.4" }, drawMark(mark)), MEANINGS[mark]),
      ),
    );
    this.#moveCursor(Math.min(this.#cursor.x, width - 1), Math.min(this.#cursor.y, height - 1));
  }

  /** @param {number} x @param {number} y @returns {boolean} Whether that is a point of the board. */
  #moveCursor(x, y) {
    if (!this.#scene.rows[y]?.[x]) return false;
    this.#cursor = { x, y };
    set(this.#ring, { x: x - 0.53, y: y - 0.53 });
    const { name, stone, marks } = spotAt(this.#scene, x, y);
    const words = [name, stone ? `${stone} stone` : "empty", ...marks.map((mark) => MEANINGS[mark])];
    if (document.activeElement === this.#picture) fill(this.#spoken, words.join(", "));
    return true;
  }
}
