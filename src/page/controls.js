// The small parts that every screen is made of. A control holds nothing: it shows a value and reports a change.
import { isPassing, retryFailures } from "./answers.js";
import { Refusal } from "./api.js";
import { h } from "./dom.js";
import { state, update } from "./state.js";
import { COLORS, titled } from "./words.js";

/** @import { Schemas } from "./api.js" */
/** @import { Attributes, Child, Tag } from "./dom.js" */
/** @typedef {(Child | Child[])[]} Children */

/**
 * Without `press` it does nothing. It is then only marked as disabled, since that keeps the focus.
 * @type {(label: string, press: (() => unknown) | false | null | undefined, attributes?: Attributes) => Tag}
 */
export const button = (label, press, attributes = {}) =>
  h(
    "button",
    {
      type: "button",
      key: label,
      onclick: press && (() => press()),
      "aria-disabled": !press && "true",
      ...attributes,
    },
    label,
  );

/** @type {(label: string, control: Tag) => Tag} */
export const field = (label, control) =>
  h("label", { class: "field", key: label }, h("span", {}, label), control);

/** @type {(change: (value: string) => unknown) => (event: {target: HTMLInputElement}) => void} */
export const changing = (change) => (event) => update(() => change(event.target.value));

/** @type {(label: string, value: string, change: (value: string) => unknown, attributes?: Attributes) => Tag} */
export const textField = (label, value, change, attributes = {}) =>
  field(label, h("input", { value, oninput: changing(change), autocomplete: "off", ...attributes }));

/** @type {typeof textField} It is text, since a number's box drops a decimal comma without a word. */
export const numberField = (label, value, change, attributes = {}) =>
  textField(label, value, change, { inputmode: "decimal", ...attributes });

/** @type {(label: string, value: string, choices: string[][], change: (value: string) => unknown) => Tag} */
export function choiceField(label, value, choices, change) {
  const options = choices.map(([choice, text]) => h("option", { value: choice }, text));
  return field(label, h("select", { value, oninput: changing(change) }, options));
}

/** @type {(label: string, checked: boolean, change: (checked: boolean) => unknown) => Tag} */
export function checkbox(label, checked, change) {
  const box = h("input", { type: "checkbox", checked, onchange: () => update(() => change(!checked)) });
  return h("label", { class: "check" }, box, label);
}

/** @type {(place: string, ...text: Children) => Tag} */
export const link = (place, ...text) => h("a", { href: `#${place}` }, ...text);

/** @type {(...children: Children) => Tag} */
export const row = (...children) => h("div", { class: "row" }, ...children);

/** @type {(...children: Children) => Tag} */
export const stack = (...children) => h("div", { class: "stack" }, ...children);

/** @type {(...children: Children) => Tag} */
export const aside = (...children) => h("p", { class: "aside" }, ...children);

/** @type {(title: string | null, ...children: Children) => Tag} */
export const card = (title, ...children) =>
  h("section", { class: "card" }, title && h("h2", {}, title), ...children);

/** @type {(text: Child | Child[], ...remedies: Children) => Tag} */
export const notice = (text, ...remedies) => h("div", { class: "notice" }, h("p", {}, text), ...remedies);

/** @type {(text: string, ...remedies: Children) => Tag} */
export const alert = (text, ...remedies) =>
  h("div", { class: "notice", role: "alert" }, h("p", {}, text), ...remedies);

/** @type {(kind: "key" | "paste") => () => void} */
export const opening = (kind) => () => update(() => (state.dialog = { kind, text: "" }));

/** @type {(error: Error | undefined) => Child} Why an answer is missing, and the way to get it. */
export function failure(error) {
  if (!error) return null;
  const needsKey = error instanceof Refusal && [401, 403].includes(error.status);
  return alert(
    error.message,
    needsKey && button(state.key ? "Use another key" : "Add a key", opening("key")),
    isPassing(error) && button("Try again", retryFailures),
  );
}

/** @type {(rows: [string, Child][]) => Tag} Rows with no value are left out. */
export const facts = (rows) =>
  h(
    "dl",
    {},
    rows.flatMap(([term, value]) => (value ? [h("dt", {}, term), h("dd", {}, value)] : [])),
  );

/** @type {(players: Schemas["Players"]) => Tag} */
export function playersLine(players) {
  const named = COLORS.map((color) => {
    const { name, id, rank } = players[color] ?? {};
    const stone = h("span", { class: `dot ${color}`, role: "img", "aria-label": titled(color) });
    return (name || id) && h("span", {}, stone, name || id, rank && h("small", {}, ` ${rank}`));
  });
  return h("span", { class: "players" }, named);
}

/** @type {(parts: {top: Child[], stage: Child, side: Child[], foot?: Child[]}) => Tag} A screen with a board. */
export const layout = ({ top, stage, side, foot = [] }) =>
  h(
    "div",
    { class: stage ? "layout" : "layout boardless" },
    h("div", { class: "top" }, top),
    stage && h("div", { class: "stage" }, stage),
    h("div", { class: "side" }, side),
    h("div", { class: "foot" }, foot),
  );
