// The service writes for programmers, and names the fields of a request. The page names its own controls.

/** @import { Schemas } from "./api.js" */

/** @type {Record<string, string>} What to do, where the service says to pass that field. */
const ADVICE = {
  komi: "If that is wrong, change it under Komi.",
  rules: "If that is wrong, change them under Rules.",
  captures: "Give them under Edit the stones, or Place stones.",
  charset: "Choose the language under The file's language.",
  result: "Choose it under Result.",
};

/** @type {Record<string, string>} */
const CONTROLS = {
  "captures.black": "Taken by Black",
  "captures.white": "Taken by White",
  "declared.margin": "Margin",
  "players.black.name": "Black's name",
  "players.white.name": "White's name",
  "players.black.rank": "Black's rank",
  "players.white.rank": "White's rank",
  reference_prefix: "Round",
  player_name: "Name or number",
  sequence: "Name or number",
  page: "The address",
};

export const SUPERSEDED =
  "That ruling has been replaced in the meantime. Appeal against the one that stands.";

/** @type {Partial<Record<Schemas["Problem"]["code"], string>>} */
const PROBLEMS = {
  superseded: SUPERSEDED,
  conflict: "Nothing was signed, since the result is no longer the one that was shown. Check it again.",
  stale: "Nothing was done, since the game has moved on. Check it again.",
  several_games: "This file has several games. Open one that has a single game.",
};

/** @type {(text: string) => string} */
export const sentence = (text) => `${text.charAt(0).toUpperCase()}${text.slice(1)}`.replace(/[^.?]$/, "$&.");

/** @type {(message: string) => string} */
export function inOwnWords(message) {
  const [, fact = message, field = ""] = /^(.+);[^;`]*`(\w+)[^;]*$/.exec(message) ?? [];
  const named = fact.replace(/`([^`]*)`/g, (_, name) => CONTROLS[name] ?? name);
  return `${sentence(named)} ${ADVICE[field] ?? ""}`.trim();
}

/** @type {(status: number, problem: Partial<Schemas["Problem"]>, hadBearer: boolean) => string} */
export function problemText(status, { code, detail }, hadBearer) {
  if (status === 401) return hadBearer ? "Shinpan does not know this key or link." : "This needs a key.";
  return (code && PROBLEMS[code]) ?? inOwnWords(detail ?? `the server answered ${status}`);
}
