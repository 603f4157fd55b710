// The ways to bring a game to the desk, and to return to an earlier one.
import { button, card, link, opening } from "./controls.js";
import { h } from "./dom.js";
import { draftText, openFile, startSlip } from "./drafts.js";
import { placeStones } from "./editor.js";
import { state } from "./state.js";

/** @import { Child, Tag } from "./dom.js" */
/** @import { Draft } from "./drafts.js" */

/** @param {{target: HTMLInputElement}} event */
async function pick({ target }) {
  if (target.files?.length) await openFile(target.files[0]);
  target.value = "";
}

/** @type {(draft?: Draft) => Tag} An appeal takes a slip's result under Result. */
export const sourceButtons = (draft) =>
  h(
    "div",
    { class: "row sources" },
    h("input", { type: "file", id: "picker", hidden: true, onchange: pick }),
    button("Open file", () => document.getElementById("picker")?.click()),
    button("Paste", opening("paste")),
    button("Place stones", placeStones),
    !draft?.appeal && button("Slip", startSlip, { title: "Record a result slip or a no-show" }),
  );

/** @type {(shown?: Draft) => Child} */
export function earlierDraftsCard(shown) {
  const items = Object.entries(state.drafts)
    .filter(([, draft]) => draft !== shown)
    .map(([number, draft]) => h("li", {}, link(`board/${number}`, draftText(draft))))
    .reverse();
  return (
    items.length > 0 &&
    card(null, h("details", {}, h("summary", {}, "Earlier in this tab"), h("ul", {}, items)))
  );
}

/** A record may be dropped or pasted anywhere. */
export function listenForRecords() {
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    openFile(event.dataTransfer.files[0]);
  });
  document.addEventListener("paste", ({ target, clipboardData }) => {
    if (state.dialog || target instanceof HTMLInputElement) return;
    const text = clipboardData?.getData("text");
    if (clipboardData?.files.length) openFile(clipboardData.files[0]);
    else if (text) openFile(new Blob([text]));
  });
}
