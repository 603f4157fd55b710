// The form that names a ruling and signs it. Its button says the result, and works only while that is current.
import { answerOf, latest } from "./answers.js";
import {
  alert,
  aside,
  button,
  card,
  checkbox,
  failure,
  link,
  notice,
  opening,
  row,
  stack,
  textField,
} from "./controls.js";
import { h } from "./dom.js";
import { startDraft } from "./drafts.js";
import { deliver, duplicatesOf, isSending, labelsOf, sign, signingCall } from "./signing.js";
import { state, update } from "./state.js";
import { Incomplete } from "./typed.js";
import { COLORS, resultText, titled } from "./words.js";

/** @import { Answer } from "./answers.js" */
/** @import { Child, Tag } from "./dom.js" */
/** @import { Draft, Numbered } from "./drafts.js" */
/** @import { Judgement } from "./judging.js" */

/** @type {(draft: Draft) => Tag} */
function labelFields(draft) {
  const stated = latest(
    "labels",
    answerOf(() => labelsOf(draft)),
  );
  const labels = { ...stated, ...draft.labels };
  /** @type {(label: string, name: string, placeholder?: string) => Tag} */
  const box = (label, name, placeholder) =>
    textField(label, labels[name] ?? "", (text) => (draft.labels[name] = text), {
      placeholder,
      disabled: !stated,
    });
  const players = COLORS.map((color) =>
    h(
      "div",
      { class: "row player" },
      box(`${titled(color)}'s name`, `${color}.name`),
      box(`${titled(color)}'s rank`, `${color}.rank`),
      (labels[`${color}.id`] || `${color}.id` in draft.labels) && box(`${titled(color)}'s id`, `${color}.id`),
    ),
  );
  const grounds = draft.appeal && box("Grounds", "grounds");
  return stack(players, box("Reference", "reference", "open/r3/t12"), grounds);
}

/** @type {(draft: Draft, appeal: Numbered) => void} */
const correct = (draft, appeal) => startDraft(draft.source, { ...draft, appeal, issued: undefined });

/** @type {(draft: Draft) => Child} */
function duplicatesNotice(draft) {
  const duplicates = answerOf(() => duplicatesOf(draft)).value;
  if (!duplicates?.length) return null;
  const [{ id, sequence }] = duplicates.toSorted((a, b) => b.sequence - a.sequence);
  const names = JSON.stringify(duplicates);
  return notice(
    [
      "This game already has ",
      link(`rulings/${id}`, `ruling ${sequence}`),
      ". Another would stand beside it.",
    ],
    button(`Correct ruling ${sequence} instead`, () => correct(draft, { id, sequence })),
    checkbox(
      "This is another game",
      draft.duplicates === names,
      (is) => (draft.duplicates = is ? names : ""),
    ),
  );
}

/** @type {(draft: Draft, judged: Answer<Judgement>) => Tag} */
function signButton(draft, { value: judgement, error: unjudged }) {
  const { value: call, error } = answerOf(() => judgement && signingCall(draft, judgement));
  const maySign = state.key && state.key.role !== "auditor";
  const label = judgement ? `Sign: ${resultText(judgement.verdict.outcome)}` : "Sign";
  const press = maySign && judgement && call && (() => sign(draft, call, judgement));
  const lack = [unjudged, error].find((thrown) => thrown instanceof Incomplete);
  return stack(
    // A press that began on another result must not end on this one.
    button(label, press, { class: "primary", id: "sign", key: label }),
    judgement?.verdict.outcome.certain === false && aside("The ruling will say that it is not certain."),
    lack ? aside(lack.message) : failure(error),
    !maySign &&
      notice(
        state.key ? "An auditor's key cannot sign." : "Signing needs a key.",
        button("Add a key", opening("key")),
      ),
  );
}

/** @type {(draft: Draft) => Child} It stands outside the form, which is frozen meanwhile. */
export function attemptNotice(draft) {
  if (!draft.attempt) return null;
  if (isSending(draft)) return h("p", { class: "notice", role: "status" }, `Signing: ${draft.attempt.text}…`);
  return alert(
    `It is not known whether “${draft.attempt.text}” was signed. Sending it again cannot sign it twice.`,
    button("Send it again", () => deliver(draft, true), { class: "primary" }),
  );
}

/** @type {(draft: Draft, judged: Answer<Judgement>) => Child} */
export function signingForm(draft, judged) {
  const { source, appeal } = draft;
  const title = appeal ? "Issue the correction" : "Issue the ruling";
  if (!draft.hasForm && !appeal && source.kind !== "slip")
    return row(
      button(title, () => update(() => (draft.hasForm = true)), {
        class: "primary",
        "data-leads": "#form input",
      }),
    );
  return h(
    "div",
    { id: "form" },
    card(
      title,
      source.kind !== "game" && labelFields(draft),
      !draft.attempt && duplicatesNotice(draft),
      !draft.attempt && signButton(draft, judged),
    ),
  );
}
