// The one state. Every screen is drawn from it, from the address and from the API's answers to what it asks. It
// lasts as long as the tab, since a tournament's laptop is shared.

/** @import { Draft } from "./drafts.js" */

/**
 * @typedef {object} State
 * @property {{secret: string, role: string} | null} key
 * @property {Record<string, Draft>} drafts By number, which the address names.
 * @property {number} lastDraft The one on the desk, or 0.
 * @property {Dialog | null} dialog
 * @property {Viewpoint} viewpoint
 * @property {Record<string, Record<string, string>>} filters Of each list.
 * @property {number} pages How many pages of a list are shown.
 * @property {string | null} playersAddress Where a QR code leads, if not to this page's own address.
 * @property {string | null} failure Of the last action, until the next change.
 */
/** @typedef {{kind: "key" | "paste", text: string, failure?: string}} Dialog */
/**
 * @typedef {object} Viewpoint What the board shows, if not the end of the game.
 * @property {number} [move]
 * @property {{moves: string[][], played: number}} [line]
 * @property {string[]} [points] Those of one doubt.
 * @property {number[]} [cursor] The keyboard's column and row.
 */

const ITEM = "shinpan";

/** @type {State} */
export const state = {
  key: null,
  drafts: {},
  lastDraft: 0,
  viewpoint: {},
  filters: {},
  pages: 1,
  playersAddress: null,
  ...JSON.parse(sessionStorage.getItem(ITEM) ?? "{}"),
  dialog: null,
  failure: null,
};

/** Its `update` event follows each change of the state, and `redraw` whatever else asks for a drawing. */
export const changes = new EventTarget();

export const redraw = () => changes.dispatchEvent(new Event("redraw"));

/** The browser holds a few megabytes, so the largest drafts may have to be left out. */
function save() {
  const sizeOf = (/** @type {[string, Draft]} */ [, draft]) => JSON.stringify(draft.source).length;
  const kept = Object.entries(state.drafts).sort((a, b) => sizeOf(a) - sizeOf(b));
  do {
    try {
      const drafts = Object.fromEntries(kept);
      return sessionStorage.setItem(ITEM, JSON.stringify({ ...state, drafts, dialog: null }));
    } catch {
      state.failure = "The browser has no room for all of this work. A reload will lose the largest file.";
    }
  } while (kept.pop());
}

/** The only way in which the state changes. @param {() => unknown} change */
export function update(change) {
  state.failure = null;
  change();
  save();
  changes.dispatchEvent(new Event("update"));
}

/** Shows why an action that takes time has failed. @param {() => Promise<unknown>} action */
export async function reporting(action) {
  try {
    await action();
  } catch (error) {
    update(() => (state.failure = /** @type {Error} */ (error).message));
  }
}

/** @type {() => string[]} As in `rulings`, then an id. */
export const address = () => location.hash.slice(1).split("/");

/** Announces the move at once, so that no tap can reach the screen that was left. @param {string} place */
export function go(place) {
  history.pushState(null, "", `#${place}`);
  dispatchEvent(new Event("hashchange"));
}
