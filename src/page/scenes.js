// What the board shows of each kind of answer.

/** @import { Schemas } from "./api.js" */
/** @import { Scene } from "./board.js" */

/** An estimate shades the points that one side is at least three times as likely to get as the other. */
const LIKELY = 50;

/** @type {(position: Schemas["Position"]) => Scene} */
export const sceneOfPosition = (position) => ({ rows: position.board, last: position.last_move?.[1] });

/** @type {(score: Schemas["Score"], disputes?: Schemas["Dispute"][]) => Schemas["Group"][]} Those marked "?". */
export const doubtfulGroups = (score, disputes = []) => [
  ...score.doubtful,
  ...disputes.filter(({ status }) => status === "unsettled"),
];

/** @type {(score: Schemas["Score"], disputes?: Schemas["Dispute"][]) => Scene} */
export const sceneOfScore = (score, disputes) => ({
  rows: score.board,
  ownership: score.ownership,
  dead: score.dead,
  seki: score.seki,
  open: score.open,
  finishing: score.finishing_moves,
  doubtful: doubtfulGroups(score, disputes).flatMap(({ stones }) => stones),
});

/** @type {(verdict: Schemas["Verdict"]) => Scene} */
export const sceneOfVerdict = ({ score, disputes, position, violation }) =>
  score ? sceneOfScore(score, disputes) : { ...sceneOfPosition(position), illegal: violation?.point };

/** @type {(estimate: Schemas["Estimate"]) => Scene} */
export const sceneOfEstimate = ({ position, ownership, dead }) => ({
  ...sceneOfPosition(position),
  dead,
  ownership: ownership.map((row) =>
    row.map((owner) => (owner >= LIKELY ? "B" : owner <= -LIKELY ? "W" : ".")).join(""),
  ),
});
