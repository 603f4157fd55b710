// Building elements. Strings only ever become text nodes, so nothing that a user wrote can become markup.

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * Replaces the children of `parent`, leaving out those that are absent.
 * @template {Element} E
 * @param {E} parent
 * @param {...(Child | Child[])} children
 */
export function fill(parent, ...children) {
  const present = children.flat().filter((child) => child !== null && child !== undefined && child !== false);
  parent.replaceChildren(...present.map((child) => (child instanceof Node ? child : String(child))));
  return parent;
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes A function under `onclick` listens for `click`.
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === false || value === null || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(set(document.createElement(tag), attributes), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), ...children);
}

/** @type {(label: string, onclick: () => unknown, attributes?: Attributes) => HTMLButtonElement} */
export const button = (label, onclick, attributes = {}) =>
  html("button", { type: "button", onclick, ...attributes }, label);

/** @type {(label: string, control: HTMLElement) => HTMLElement} */
export const field = (label, control) => html("label", { class: "field" }, html("span", {}, label), control);

/** @type {(choices: string[][]) => HTMLElement[]} Each choice is a value and its label. */
export const options = (choices) =>
  choices.map(([value, label]) => html("option", { value }, label ?? value));

/** @type {(title: string | null, ...children: (Child | Child[])[]) => HTMLElement} */
export const card = (title, ...children) =>
  html("section", { class: "card" }, title && html("h2", {}, title), ...children);

/** @type {(rows: [string, Child][]) => HTMLElement} Rows with no value are left out. */
export const facts = (rows) =>
  html(
    "dl",
    {},
    rows.flatMap(([term, value]) => (value ? [html("dt", {}, term), html("dd", {}, value)] : [])),
  );

/** @type {(error: unknown) => HTMLElement} */
export const failure = (error) =>
  html("p", { class: "failure", role: "alert" }, error instanceof Error ? error.message : String(error));

/**
 * Shows a form in a dialog, which stays open with the error for as long as `submit` throws.
 * @param {string} title
 * @param {string} verb On the button.
 * @param {Child[]} controls
 * @param {() => unknown} submit
 */
export function ask(title, verb, controls, submit) {
  const dialog = html("dialog", { "aria-label": title });
  const problem = html("div");
  const confirm = html("button", { class: "primary" }, verb);
  const buttons = html(
    "div",
    { class: "row end" },
    button("Cancel", () => dialog.close()),
    confirm,
  );
  const form = html("form", { onsubmit: attempt }, html("h2", {}, title), controls, problem, buttons);

  dialog.addEventListener("close", () => dialog.remove());

  /** @param {Event} event */
  async function attempt(event) {
    event.preventDefault();
    confirm.disabled = true;
    try {
      await submit();
      dialog.close();
    } catch (error) {
      fill(problem, failure(error));
    }
    confirm.disabled = false;
  }

  document.body.append(fill(dialog, form));
  dialog.showModal();
  return form;
}
