// The two forms that open over a screen and leave it as it is: the key, and a pasted record.
import { forgetAnswers } from "./answers.js";
import { send } from "./api.js";
import { alert, aside, button, changing, field, textField } from "./controls.js";
import { h } from "./dom.js";
import { openFile } from "./drafts.js";
import { state, update } from "./state.js";

/** @import { Call, Schemas } from "./api.js" */
/** @import { Child, Tag } from "./dom.js" */
/** @import { Dialog, State } from "./state.js" */

const close = () => update(() => (state.dialog = null));

/** @param {State["key"]} key */
function useKey(key) {
  forgetAnswers();
  update(() => Object.assign(state, { key, dialog: null }));
}

/** A key is kept only once the service has taken it. @param {Dialog} dialog */
async function tryKey(dialog) {
  const secret = dialog.text.trim();
  /** @type {Call<Schemas["Key"]>} */
  const call = { path: "key", bearer: secret };
  try {
    useKey({ secret, role: (await send(call)).role });
  } catch (error) {
    update(() => (dialog.failure = /** @type {Error} */ (error).message));
  }
}

/** @type {(title: string, verb: string, submit: () => unknown, ...controls: Child[]) => Tag} */
function form(title, verb, submit, ...controls) {
  const onsubmit = (/** @type {Event} */ event) => (event.preventDefault(), submit());
  const buttons = h(
    "div",
    { class: "row end" },
    button("Cancel", close),
    h("button", { class: "primary" }, verb),
  );
  return h(
    "dialog",
    { key: title, "aria-label": title, oncancel: close },
    h("form", { onsubmit }, h("h2", {}, title), controls, buttons),
  );
}

/** @param {Dialog} dialog */
export function dialogView(dialog) {
  const type = (/** @type {string} */ text) => Object.assign(dialog, { text, failure: undefined });
  if (dialog.kind === "paste") {
    const box = h("textarea", { rows: 8, required: true, value: dialog.text, oninput: changing(type) });
    const open = () => openFile(new Blob([dialog.text]));
    return form("Paste a record", "Open", open, field("SGF, GIB, NGF, UGF, JSON or a diagram", box));
  }
  return form(
    "Use a key",
    "Save",
    () => tryKey(dialog),
    textField("API key", dialog.text, type, { type: "password", required: true }),
    aside(
      "It is kept in this tab only. The first key is in the file admin.key, in the server's data folder.",
    ),
    dialog.failure && alert(dialog.failure),
    state.key && button(`Forget the ${state.key.role} key`, () => useKey(null)),
  );
}
