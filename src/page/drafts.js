// A draft is all that the user has said towards one ruling. It holds no result: that is always asked for.
// Another game makes another draft, with its own address, so Back returns to the one before.
import { base64Of } from "./api.js";
import { go, reporting, state, update } from "./state.js";

/** @import { Call, Schemas } from "./api.js" */

/**
 * @typedef {{kind: "file", file: string, name: string}
 *   | {kind: "board", stones: Stones, taken: Record<Schemas["Color"], string>, toPlay: string}
 *   | {kind: "slip"}
 *   | {kind: "ruling", id: string}
 *   | {kind: "game", id: string}} Source
 */
/** @typedef {{size: number[], at: Record<string, string>}} Stones By point. Those outside the size are kept. */
/** @typedef {{id: string, sequence: number}} Numbered A ruling. */

/**
 * @typedef {object} Draft Boxes are kept as they were typed. One that is absent leaves the choice to the source.
 * @property {Source} source
 * @property {{rules?: string, komi?: string, handicap?: string, charset?: string}} terms
 * @property {Schemas["Rules"]} [options] Rules that were copied or confirmed whole. They hold while their preset does.
 * @property {{point: string, isDead: boolean}[]} marks The taps on groups, in order.
 * @property {boolean} [overrules] Whether the marks are a referee's decision, rather than the players'.
 * @property {string} ending A name from endings.js.
 * @property {string} margin
 * @property {Record<string, string>} labels The reference, the grounds, `black.name` and so on.
 * @property {Numbered} [appeal] The ruling that this one corrects.
 * @property {{stone: string, undo: Stones[], from: number}} [editor] While stones are placed.
 * @property {boolean} [hasForm]
 * @property {string} [duplicates] The rulings beside which the user has chosen to issue this one.
 * @property {{call: Call<any>, text: string}} [attempt] What was sent to be signed, until its fate is known.
 * @property {Numbered} [issued]
 */

const MOST_DRAFTS = 30;

/** @type {(source: Source, carried?: Partial<Draft>) => void} */
export function startDraft(source, carried = {}) {
  const numbers = Object.keys(state.drafts).map(Number);
  const number = Math.max(0, ...numbers) + 1;
  /** @type {Draft} */
  const draft = { source, terms: {}, marks: [], ending: "", margin: "", labels: {}, ...carried };
  update(() => {
    state.drafts[number] = structuredClone(draft);
    if (numbers.length >= MOST_DRAFTS)
      delete state.drafts[numbers.find((old) => state.drafts[old].issued) ?? numbers[0]];
  });
  go(`board/${number}`);
}

/** @type {() => Partial<Draft>} A game that is brought while an appeal is open belongs to that appeal. */
export function openAppeal() {
  const { appeal, labels } = state.drafts[state.lastDraft] ?? {};
  const isHeard = Object.values(state.drafts).some(
    (draft) => draft.issued && draft.appeal?.id === appeal?.id,
  );
  return appeal && !isHeard ? { appeal, labels } : {};
}

/** @type {(blob: Blob & {name?: string}) => Promise<void>} */
export const openFile = (blob) =>
  reporting(async () =>
    startDraft(
      { kind: "file", file: await base64Of(blob), name: blob.name ?? "Pasted record" },
      openAppeal(),
    ),
  );

/** A round's slips mostly share their rules and komi. */
export function startSlip() {
  const last = Object.values(state.drafts).findLast(({ source }) => source.kind === "slip");
  startDraft({ kind: "slip" }, { terms: { rules: last?.terms.rules, komi: last?.terms.komi } });
}

/** Goes back to the unissued draft that `isIt`, if there is one. @type {(isIt: (draft: Draft) => boolean) => boolean} */
function resume(isIt) {
  const [number] = Object.entries(state.drafts).findLast(([, draft]) => !draft.issued && isIt(draft)) ?? [];
  if (number) go(`board/${number}`);
  return Boolean(number);
}

/** @param {Numbered} ruling */
export function startAppeal({ id, sequence }) {
  if (!resume(({ appeal }) => appeal?.id === id))
    startDraft({ kind: "ruling", id }, { appeal: { id, sequence }, hasForm: true });
}

/** @param {Numbered} appealed */
export function cancelAppeal({ id }) {
  update(() => {
    for (const [number, draft] of Object.entries(state.drafts))
      if (draft.appeal?.id === id && !draft.issued && !draft.attempt) delete state.drafts[number];
  });
  go(`rulings/${id}`);
}

/** @param {string} id Of a stored game. */
export function startSettling(id) {
  if (!resume(({ source }) => source.kind === "game" && source.id === id))
    startDraft({ kind: "game", id }, { hasForm: true });
}

/** @type {(draft: Draft) => string} */
export function draftText({ source, appeal, issued }) {
  const names = { board: "Placed stones", slip: "Slip", ruling: "The signed game", game: "Stored game" };
  return [
    source.kind === "file" ? source.name : names[source.kind],
    appeal && `appeal against ruling ${appeal.sequence}`,
    issued && `issued as ruling ${issued.sequence}`,
  ]
    .filter(Boolean)
    .join(", ");
}
