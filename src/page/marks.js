// From taps on groups to a list of dead stones. The service says which stones belong together.
import { answerOf, ask } from "./answers.js";
import * as api from "./api.js";

/** @import { Schemas } from "./api.js" */
/** @import { Draft } from "./drafts.js" */

/** Groups are those of the count before any tap, so a second tap takes back just what the first did.
 * @type {(point: string, unmarked: Schemas["Verdict"]) => string[]} */
function groupAt(point, { score, disputes, position }) {
  const group = [...disputes, ...(score?.doubtful ?? [])].find(({ stones }) => stones.includes(point));
  // One stone marks its chain.
  return (
    group?.stones ?? ask(api.score({ body: { board: position.board, dead: [point], finish: false } })).dead
  );
}

/** @type {(marks: Draft["marks"], unmarked: Schemas["Verdict"], stonesAt: (point: string) => string[]) => Set<string>} */
function applied(marks, { score }, stonesAt) {
  const dead = new Set(score?.dead);
  for (const { point, isDead } of marks)
    for (const stone of stonesAt(point)) dead[isDead ? "add" : "delete"](stone);
  return dead;
}

/** @type {(marks: Draft["marks"], unmarked: Schemas["Verdict"]) => string[] | undefined} Absent if they change nothing. */
export function markedDead(marks, unmarked) {
  if (!unmarked.score) return undefined;
  const found = unmarked.score.dead;
  const dead = applied(marks, unmarked, (point) => groupAt(point, unmarked));
  return dead.size === found.length && found.every((stone) => dead.has(stone)) ? undefined : [...dead].sort();
}

/** A tap counts at once, even while earlier ones are on their way.
 * @type {(draft: Draft, unmarked: Schemas["Verdict"], point: string) => void} */
export function flip({ marks }, unmarked, point) {
  const dead = applied(
    marks,
    unmarked,
    (tapped) => answerOf(() => groupAt(tapped, unmarked)).value ?? [tapped],
  );
  marks.push({ point, isDead: !dead.has(point) });
}
