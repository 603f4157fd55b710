// What a screen asks while it is drawn. An answer is filed under its whole question, so it can only ever be shown
// beside the question that it answers, however late it comes.
import { Refusal, send } from "./api.js";
import { redraw } from "./state.js";

/** @import { Call } from "./api.js" */

/** @template T @typedef {{value?: T, error?: Error}} Answer It has neither while it is awaited. */
/** @typedef {{answer: Answer<any>, asking: AbortController, isWanted: boolean, isLasting: boolean}} Entry */

const MOST_KEPT = 100;
const AWAITED = Symbol("awaited");

/** @type {Map<string, Entry>} */
const entries = new Map();
/** @type {Map<string, unknown>} */
const lastValues = new Map();

/** @type {(entry: Entry, work: (signal: AbortSignal) => Promise<unknown>, everyMs?: number) => Promise<void>} */
async function fill(entry, work, everyMs) {
  const { signal } = entry.asking;
  if (signal.aborted) return;
  entry.answer = await work(signal).then(
    (value) => ({ value }),
    (error) => ({ error }),
  );
  if (signal.aborted) return;
  entry.isLasting = !everyMs && !entry.answer.error;
  if (everyMs) setTimeout(() => fill(entry, work, everyMs), everyMs);
  redraw();
}

/**
 * The result of some slow work. Until that has one, this leaves the enclosing `answerOf`.
 * @template T
 * @param {unknown} question All that the result depends on.
 * @param {(signal: AbortSignal) => Promise<T>} work
 * @param {number} [everyMs] For what others may change: how often to ask again while it is shown.
 * @returns {T}
 */
export function awaited(question, work, everyMs) {
  const name = JSON.stringify(question);
  let entry = entries.get(name);
  if (!entry) {
    entry = { answer: {}, asking: new AbortController(), isWanted: true, isLasting: false };
    entries.set(name, entry);
    fill(entry, work, everyMs);
  }
  entry.isWanted = true;
  if ("value" in entry.answer) return entry.answer.value;
  throw entry.answer.error ?? AWAITED;
}

/** @type {<Reply>(call: Call<Reply>, everyMs?: number) => Reply} */
export const ask = (call, everyMs) => awaited(call, (signal) => send(call, signal), everyMs);

/** @type {<T>(derive: () => T) => Answer<T>} Runs code that calls `ask`, as far as the answers have come. */
export function answerOf(derive) {
  try {
    return { value: derive() };
  } catch (error) {
    return error === AWAITED ? {} : { error: /** @type {Error} */ (error) };
  }
}

/** @type {<T>(place: string, answer: Answer<T>) => T | undefined} Holds a place on the screen until the next comes. */
export function latest(place, { value }) {
  if (value !== undefined) lastValues.set(place, value);
  return /** @type {any} */ (lastValues.get(place));
}

/** @param {(entry: Entry) => boolean} isOver */
function drop(isOver) {
  for (const [name, entry] of entries) {
    if (!isOver(entry)) continue;
    entry.asking.abort();
    entries.delete(name);
  }
}

/** Cancels whatever a drawing no longer asks. @type {<T>(draw: () => T) => T} */
export function asking(draw) {
  for (const entry of entries.values()) entry.isWanted = false;
  const drawn = draw();
  drop(({ isWanted, isLasting }) => !isWanted && (!isLasting || entries.size > MOST_KEPT));
  return drawn;
}

/** @type {(error: Error) => boolean} The same question may yet get an answer. */
export const isPassing = (error) => !(error instanceof Refusal) || error.status >= 429;

export function retryFailures() {
  drop(({ answer }) => Boolean(answer.error && isPassing(answer.error)));
  redraw();
}

export function forgetAnswers() {
  drop(() => true);
  lastValues.clear();
}
