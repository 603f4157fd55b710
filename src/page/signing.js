// Turns the judgement that is on the screen into a signed ruling, once.
import { ask, forgetAnswers } from "./answers.js";
import * as api from "./api.js";
import { hasKeptRules, statedOf } from "./judging.js";
import { SUPERSEDED } from "./messages.js";
import { address, go, state, update } from "./state.js";
import { Incomplete } from "./typed.js";
import { COLORS, resultText } from "./words.js";

/** @import { Call, Schemas } from "./api.js" */
/** @import { Draft, Numbered } from "./drafts.js" */
/** @import { Judgement } from "./judging.js" */
/** @typedef {Record<string, string>} Labels */

const PARTS = /** @type {const} */ (["name", "rank", "id"]);
const RIVALS_EVERY_MS = 5000;

/** @type {WeakSet<Draft>} */
const onTheirWay = new WeakSet();

/** @type {(draft: Draft) => boolean} */
export const isSending = (draft) => onTheirWay.has(draft);

/** @type {(draft: Draft) => Labels} What the form shows: what was typed, over the appealed ruling or the file. */
export function labelsOf(draft) {
  const appealed = draft.appeal && ask(api.ruling(draft.appeal.id));
  const players = (appealed ?? statedOf(draft))?.players;
  const stated = COLORS.flatMap((color) =>
    PARTS.map((part) => [`${color}.${part}`, players?.[color]?.[part] ?? ""]),
  );
  return {
    ...Object.fromEntries(stated),
    reference: appealed?.reference ?? "",
    grounds: "",
    ...draft.labels,
  };
}

/** @type {(labels: Labels) => Schemas["Players"]} Every part is stated, so none is filled in from elsewhere. */
export const playersOf = (labels) =>
  Object.fromEntries(
    COLORS.map((color) => [
      color,
      Object.fromEntries(PARTS.map((part) => [part, labels[`${color}.${part}`]?.trim() ?? ""])),
    ]),
  );

/** @type {(players: Schemas["Players"]) => string[]} */
const namesOf = (players) => COLORS.flatMap((color) => players[color]?.name?.toLowerCase() || []);

/** @type {(draft: Draft) => Numbered[]} The rulings that seem to be of this very game. */
export function duplicatesOf(draft) {
  if (draft.appeal || draft.source.kind === "game") return [];
  const gameOf = (/** @type {Draft} */ { source }) =>
    source.kind === "file" ? source.file : JSON.stringify(source);
  const twins = draft.source.kind === "slip" ? [draft] : Object.values(state.drafts);
  const issued = twins.flatMap((twin) => (twin.issued && gameOf(twin) === gameOf(draft) ? twin.issued : []));

  const labels = labelsOf(draft);
  const [reference, names] = [labels.reference.trim(), namesOf(playersOf(labels))];
  const query = /** @type {const} */ ({ reference, current: true, order: "newest" });
  const standing = reference && state.key ? ask(api.rulings(query), RIVALS_EVERY_MS).items : [];
  const rivals = standing.filter(({ outcome, players }) => {
    const theirs = namesOf(players);
    const sharesPlayer = !names.length || !theirs.length || theirs.some((name) => names.includes(name));
    return sharesPlayer && outcome.reason !== "withdrawn";
  });
  return [...new Map([...issued, ...rivals].map(({ id, sequence }) => [id, { id, sequence }])).values()];
}

/** @type {(id: string, judgement: Judgement) => Call<Schemas["GameState"]>} */
function settlingCall(id, { fields: { declared, override }, verdict }) {
  const call = api.game(id);
  const { version, phase } = ask(call);
  if (phase === "finished") throw new Incomplete("This game has ended already.");
  const seen = { version, expect: verdict.outcome.result };
  if (declared) return { path: `${call.path}/end`, body: { ...declared, ...seen } };
  if (phase !== "marking" || !verdict.score)
    throw new Incomplete("This game cannot be counted. Choose its end under Result.");
  return { path: `${call.path}/adjudicate`, body: { override, ...seen } };
}

/** @type {(draft: Draft, judgement: Judgement) => Call<unknown>} Throws whatever stands in its way. */
export function signingCall(draft, judgement) {
  if (draft.source.kind === "game") return settlingCall(draft.source.id, judgement);
  const labels = labelsOf(draft);
  const duplicates = duplicatesOf(draft);
  if (duplicates.length && draft.duplicates !== JSON.stringify(duplicates))
    throw new Incomplete("Correct the ruling that stands, or say that this is another game.");
  if (judgement.verdict.score && hasKeptRules(draft, judgement))
    throw new Incomplete("The file names no rules. Confirm them, or choose others.");
  if (draft.appeal && ask(api.ruling(draft.appeal.id)).superseded_by) throw new Incomplete(SUPERSEDED);
  if (draft.appeal && !labels.grounds.trim()) throw new Incomplete("Give the grounds.");
  return api.posting("rulings", judgement.played, {
    ...judgement.fields,
    players: playersOf(labels),
    reference: labels.reference.trim(),
    ...(draft.appeal && { supersedes: draft.appeal.id, grounds: labels.grounds.trim() }),
    expect: judgement.verdict.outcome.result,
    dry_run: false,
  });
}

/** @type {(draft: Draft, call: Call<unknown>, judgement: Judgement) => void} */
export function sign(draft, call, { verdict }) {
  // randomUUID is missing on a plain-HTTP tournament network.
  const retryKey = crypto.getRandomValues(new BigUint64Array(2)).join("-");
  update(() => (draft.attempt = { call: { ...call, retryKey }, text: resultText(verdict.outcome) }));
  deliver(draft);
}

/** Without an answer the ruling may have been signed. The draft then stays frozen, and only the same request
 * can be sent again. A refusal of the key says nothing of an earlier try.
 * @type {(error: unknown, isRetry: boolean) => boolean} */
const isSurelyUnsigned = (error, isRetry) =>
  error instanceof api.Refusal &&
  error.status < 500 &&
  !(isRetry && [401, 403, 408, 429].includes(error.status));

/** @param {Draft} draft @param {boolean} [isRetry] */
export async function deliver(draft, isRetry = false) {
  if (!draft.attempt || isSending(draft)) return;
  const { call } = draft.attempt;
  update(() => onTheirWay.add(draft));
  try {
    const reply = await api.send(call).finally(() => onTheirWay.delete(draft));
    const { id, sequence } = reply.ruling ?? reply;
    update(() => Object.assign(draft, { attempt: undefined, issued: { id, sequence } }));
    const [section, number] = address();
    if (section === "board" && state.drafts[number] === draft) go(`rulings/${id}`);
  } catch (error) {
    if (error instanceof api.Refusal && error.status === 409) forgetAnswers();
    update(() => {
      if (isSurelyUnsigned(error, isRetry)) draft.attempt = undefined;
      state.failure = /** @type {Error} */ (error).message;
    });
  }
}
