// Draws a board and reports taps. It knows where points are, and nothing of the rules.
// Every mark has a shape of its own, so none depends on colour.
import { h } from "./dom.js";
import { COLUMNS, pointName } from "./points.js";
import { state, update } from "./state.js";

/** @import { Tag } from "./dom.js" */

/**
 * @typedef {object} Scene
 * @property {string[]} rows
 * @property {string[]} [ownership]
 * @property {string[]} [dead]
 * @property {string[]} [seki]
 * @property {string[]} [doubtful]
 * @property {string[]} [open]
 * @property {string[]} [pointed] The points of the doubt that is being read.
 * @property {string[][]} [finishing] Moves, each a colour's letter and a point.
 * @property {string[][]} [line] The same, numbered from 1.
 * @property {string} [last]
 * @property {string} [illegal]
 */
/** @typedef {keyof typeof MEANINGS} Mark */
/** @typedef {{name: string, x: number, y: number, stone?: string, marks: Mark[], scene: Scene}} Spot */

const MARGIN = 1.15;
/** @type {Record<string, "black" | "white">} */
const COLORS = { X: "black", O: "white", B: "black", W: "white" };
const MEANINGS = {
  black: "Black's point",
  white: "White's point",
  dead: "dead",
  seki: "seki",
  doubtful: "doubtful",
  open: "still open",
  finishing: "filled to count",
  illegal: "illegal move",
  pointed: "in question",
};
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {(scene: Scene, x: number, y: number) => Spot} */
function spotAt(scene, x, y) {
  const name = pointName(x, y, scene.rows.length);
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
  if (scene.pointed?.includes(name)) spot.marks.push("pointed");
  return spot;
}

/** @type {(mark: Mark, spot?: Spot) => Tag} */
function drawMark(mark, spot) {
  const attributes = { class: `mark ${mark}` };
  switch (mark) {
    case "black":
    case "white":
      return h("rect", { ...attributes, x: -0.17, y: -0.17, width: 0.34, height: 0.34, rx: 0.03 });
    case "dead":
      return h("path", { ...attributes, d: "M-.21-.21L.21.21M.21-.21L-.21.21" });
    case "seki":
      return h("path", { ...attributes, d: "M0-.27L.25.17H-.25Z" });
    case "open":
      return h("path", { ...attributes, d: "M0-.15L.15 0L0 .15L-.15 0Z" });
    case "finishing": {
      const mover = spot?.scene.finishing?.find((move) => move[1] === spot.name)?.[0] ?? "B";
      return h("circle", { class: `mark finishing by-${COLORS[mover]}`, r: 0.27 });
    }
    case "doubtful":
      return h(
        "g",
        attributes,
        h("circle", { cx: 0.27, cy: -0.27, r: 0.25 }),
        h("text", { x: 0.27, y: -0.13 }, "?"),
      );
    case "pointed":
      return h("circle", { ...attributes, r: 0.52 });
    case "illegal":
      return h("g", attributes, h("circle", { r: 0.6 }), h("path", { d: "M-.42.42L.42-.42" }));
  }
}

/** @type {(spot: Spot) => Tag} */
function drawSpot(spot) {
  const { scene, stone, marks, name } = spot;
  const number = (scene.line?.findLastIndex((move) => move[1] === name) ?? -1) + 1;
  return h(
    "g",
    { transform: `translate(${spot.x} ${spot.y})`, class: stone && `on-${stone}`, "data-point": name },
    stone && !marks.includes("dead") && h("circle", { class: "shadow", cx: 0.04, cy: 0.06, r: 0.48 }),
    stone && h("circle", { class: `stone ${stone}${marks.includes("dead") ? " taken" : ""}`, r: 0.475 }),
    marks.map((mark) => drawMark(mark, spot)),
    stone && number > 0 && h("text", { class: "number", y: 0.2 }, number),
    stone && scene.last === name && !marks.length && h("circle", { class: "last", r: 0.25 }),
  );
}

/** @type {(size: number) => number[]} */
function starLines(size) {
  const edge = size < 13 ? 2 : 3;
  return size < 8 ? [] : [edge, size - 1 - edge, ...(size % 2 && size > 13 ? [(size - 1) / 2] : [])];
}

/** @type {(width: number, height: number) => Tag[]} */
function drawGrid(width, height) {
  const columns = [...Array(width).keys()];
  const rows = [...Array(height).keys()];
  const lines = [...columns.map((x) => `M${x} 0V${height - 1}`), ...rows.map((y) => `M0 ${y}H${width - 1}`)];
  const stars = starLines(width).flatMap((x) => starLines(height).map((y) => [x, y]));
  if (width % 2 && height % 2 && stars.length === 4) stars.push([(width - 1) / 2, (height - 1) / 2]);
  /** @type {(x: number, y: number, text: string | number) => Tag} */
  const label = (x, y, text) => h("text", { class: "coordinate", x, y, dy: ".36em" }, text);
  return [
    h("path", { class: "grid", d: lines.join("") }),
    h("rect", { class: "grid frame", width: width - 1, height: height - 1 }),
    ...stars.map(([cx, cy]) => h("circle", { class: "star", cx, cy, r: 0.09 })),
    ...columns.flatMap((x) => [-0.8, height - 0.2].map((y) => label(x, y, COLUMNS[x]))),
    ...rows.flatMap((y) => [-0.8, width - 0.2].map((x) => label(x, y, height - y))),
  ];
}

function drawShading() {
  /** @type {(id: string, light: string, dark: string) => Tag} */
  const gloss = (id, light, dark) =>
    h(
      "radialGradient",
      { id, cx: 0.35, cy: 0.3, r: 0.75 },
      [light, dark].map((color, offset) => h("stop", { offset, "stop-color": color })),
    );
  return h("defs", {}, gloss("slate", "#5d5d60", "#0b0b0c"), gloss("shell", "#ffffff", "#d5d2ca"));
}

/** @type {(scene: Scene, cursor: Spot, tap?: (spot: Spot) => unknown) => Record<string, (event: any) => void>} */
function handlers(scene, cursor, tap) {
  /** @type {(x: number, y: number, taps: boolean) => void} */
  function reach(x, y, taps) {
    if (!scene.rows[y]?.[x]) return;
    update(() => {
      state.viewpoint.cursor = [x, y];
      if (taps) tap?.(spotAt(scene, x, y));
    });
  }
  return {
    onclick({ clientX, clientY, currentTarget }) {
      const at = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM().inverse());
      reach(Math.round(at.x), Math.round(at.y), true);
    },
    onkeydown(event) {
      const step = ARROWS[event.key];
      if (!step && event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      reach(cursor.x + (step?.[0] ?? 0), cursor.y + (step?.[1] ?? 0), !step);
    },
  };
}

/** @type {(spots: Spot[]) => Tag} */
function legend(spots) {
  const used = new Set(spots.flatMap((spot) => spot.marks));
  const items = /** @type {Mark[]} */ (Object.keys(MEANINGS))
    .filter((mark) => used.has(mark))
    .map((mark) => h("li", {}, h("svg", { viewBox: "-.7 -.7 1.4 1.4" }, drawMark(mark)), MEANINGS[mark]));
  return h("ul", { class: "legend", "aria-label": "Marks on the board" }, items);
}

/** @type {(scene: Scene, tap?: (spot: Spot) => unknown) => Tag} `tap` changes the state. */
export function board(scene, tap) {
  const [width, height] = [scene.rows[0].length, scene.rows.length];
  const [across, down] = [width - 1 + 2 * MARGIN, height - 1 + 2 * MARGIN];
  const spots = scene.rows.flatMap((row, y) => [...row].map((_, x) => spotAt(scene, x, y)));
  const [x, y] = state.viewpoint.cursor ?? [3, 3];
  const cursor = spotAt(scene, Math.min(x, width - 1), Math.min(y, height - 1));
  const picture = h(
    "svg",
    {
      class: tap ? "board tappable" : "board",
      tabindex: 0,
      role: "application",
      "aria-label": "Board. Arrow keys move; Enter taps a point.",
      viewBox: `${-MARGIN} ${-MARGIN} ${across} ${down}`,
      "data-small": Math.max(width, height) < 12,
      ...handlers(scene, cursor, tap),
    },
    drawShading(),
    h("rect", { class: "wood", x: -MARGIN, y: -MARGIN, width: across, height: down, rx: across / 70 }),
    h("g", {}, drawGrid(width, height)),
    h("g", {}, spots.map(drawSpot)),
    h("rect", {
      class: "cursor",
      x: cursor.x - 0.53,
      y: cursor.y - 0.53,
      width: 1.06,
      height: 1.06,
      rx: 0.2,
    }),
  );
  const spoken = [
    cursor.name,
    cursor.stone ? `${cursor.stone} stone` : "empty",
    ...cursor.marks.map((mark) => MEANINGS[mark]),
  ];
  return h(
    "figure",
    {},
    picture,
    legend(spots),
    h("p", { class: "unseen", "aria-live": "polite" }, state.viewpoint.cursor && spoken.join(", ")),
  );
}
