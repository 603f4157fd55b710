// Where points are. Columns and rows count from the top left, and names from the bottom left.

/** @import { Stones } from "./drafts.js" */

export const COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ";

/** @type {(x: number, y: number, height: number) => string} */
export const pointName = (x, y, height) => `${COLUMNS[x]}${height - y}`;

/** @type {(stones: Stones) => string[]} */
export const rowsOf = ({ size: [width, height], at }) =>
  Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => at[pointName(x, y, height)] ?? ".").join(""),
  );

/** @type {(rows: string[]) => Stones} */
export function stonesOf(rows) {
  const points = rows.flatMap((row, y) => [...row].map((stone, x) => [pointName(x, y, rows.length), stone]));
  return {
    size: [rows[0].length, rows.length],
    at: Object.fromEntries(points.filter(([, stone]) => stone !== ".")),
  };
}

export const EMPTY_ROWS = rowsOf({ size: [19, 19], at: {} });
