// From a draft to its verdict. The request that is previewed here is the one that signing.js sends.
import { ask } from "./answers.js";
import * as api from "./api.js";
import { RECOUNT } from "./endings.js";
import { markedDead } from "./marks.js";
import { declaredOf, Incomplete, positionOf, termsOf } from "./typed.js";

/** @import { Fields, Played, Schemas } from "./api.js" */
/** @import { Draft } from "./drafts.js" */

/**
 * @typedef {object} Judgement
 * @property {Played} played
 * @property {Fields} fields
 * @property {Schemas["Verdict"]} verdict On just these two.
 * @property {Schemas["Verdict"]} [unmarked] Before the user's taps, if they can change it.
 * @property {string[]} [dead] The user's list, if it is another.
 */

/** @type {(draft: Draft) => Played} An appeal sends no game unless it brings one, so all that was signed stays. */
function playedOf({ source, terms }) {
  switch (source.kind) {
    case "file":
      return { file: source.file, query: { charset: terms.charset || undefined } };
    case "board": {
      const preset = ask(api.presets).presets.find(({ name }) => name === terms.rules);
      return { body: positionOf(source, preset?.rules.scoring === "territory") };
    }
    case "game":
      // The version comes first: a command with it is refused if the record is any newer.
      ask(api.game(source.id));
      return { body: { sgf: ask(api.sgfOf(api.game(source.id))) } };
    default:
      return { body: {} };
  }
}

/** @type {(draft: Draft) => Played} The moves, to step through. */
export const recordOf = (draft) =>
  draft.source.kind === "ruling"
    ? { body: { sgf: ask(api.sgfOf(api.ruling(draft.source.id))) } }
    : playedOf(draft);

/** @type {(draft: Draft) => (Schemas["Terms"] & {players: Schemas["Players"]}) | null} What its source says. */
export function statedOf(draft) {
  const { source } = draft;
  if (source.kind === "file") return ask(api.validation(playedOf(draft)));
  if (source.kind === "ruling") return ask(api.ruling(source.id));
  return source.kind === "game" ? ask(api.game(source.id)) : null;
}

/** Where a file names no rules, the service guesses them from the komi. A new komi must not change them.
 * @type {(draft: Draft, terms: Fields) => Fields} */
function keepingRules(draft, terms) {
  if (draft.source.kind !== "file" || terms.rules || terms.komi === undefined) return terms;
  const played = playedOf(draft);
  const { rules } = ask(api.validation(played));
  const guessed = ask(api.validation(played, terms)).rules;
  return guessed.preset === rules.preset ? terms : { ...terms, rules };
}

/** @type {(draft: Draft, judgement: Judgement) => boolean} The service was told them, but they are still its guess. */
export const hasKeptRules = ({ terms }, { fields }) => Boolean(fields.rules) && !terms.rules;

/** @type {(draft: Draft, played: Played, fields: Fields) => Schemas["Verdict"]} */
function verdictOn({ appeal }, played, fields) {
  if (!appeal) return ask(api.posting("adjudicate", played, fields));
  return ask(
    api.posting("rulings", played, { ...fields, supersedes: appeal.id, grounds: "-", dry_run: true }),
  );
}

/** @type {(draft: Draft, played: Played, terms: Fields) => Fields} */
function endingOf(draft, played, terms) {
  // The players of a stored game may have marked anything.
  if (draft.source.kind === "game") return { dead: "auto" };
  if (draft.ending !== RECOUNT) return {};
  const isCounted = verdictOn(draft, played, { ...terms, dead: "auto" }).score;
  return { dead: "auto", result: isCounted ? undefined : "?" };
}

/** @type {(draft: Draft, unmarked: Schemas["Verdict"]) => boolean} Marks that amend an override are one too. */
export const overrules = (draft, unmarked) => draft.overrules ?? Boolean(unmarked.found);

/** @type {(draft: Draft) => Judgement} */
export function judge(draft) {
  const terms = keepingRules(draft, termsOf(draft));
  const played = playedOf(draft);
  /** @type {(fields: Fields) => Judgement} */
  const on = (fields) => ({ played, fields, verdict: verdictOn(draft, played, fields) });
  const declared = declaredOf(draft);
  if (declared) return on({ ...terms, declared });
  if (draft.source.kind === "slip") throw new Incomplete("Choose the result.");

  const { fields, verdict: unmarked } = on({ ...terms, ...endingOf(draft, played, terms) });
  if (!unmarked.score) return on(fields);
  const dead = markedDead(draft.marks, unmarked);
  // An override is sent beside the unmarked question, so that what Shinpan found is signed as Shinpan's.
  const decides = draft.source.kind === "game" || (dead ? overrules(draft, unmarked) : draft.overrules);
  const marks = decides ? { override: { dead: dead ?? unmarked.score.dead } } : dead && { dead };
  return { ...on({ ...fields, ...marks }), unmarked, dead };
}
