// Describes elements, and brings the document into line with a description. An element that stays is changed in
// place, so it keeps the focus. Strings only ever become text, so nothing that a user wrote can become markup.

/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */
/** @typedef {{tag: string, attributes: Attributes, children: Child[]}} Tag */
/** @typedef {Tag | string | number | null | undefined | false} Child */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, Tag>} */
const described = new WeakMap();

/**
 * A function under `onclick` handles clicks. An element is replaced when its `key` changes.
 * @type {(tag: string, attributes?: Attributes, ...children: (Child | Child[])[]) => Tag}
 */
export const h = (tag, attributes = {}, ...children) => ({ tag, attributes, children: children.flat() });

/** @param {Element} parent @param {Child[]} children One that is absent keeps its place, as empty text. */
export function patch(parent, children) {
  children.forEach((child, index) => {
    const node = parent.childNodes[index];
    if (child && typeof child === "object") return patchElement(parent, node, child);
    const text = child || child === 0 ? String(child) : "";
    if (!(node instanceof Text)) put(parent, node, new Text(text));
    else if (node.data !== text) node.data = text;
  });
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}

/** @type {(parent: Element, old: ChildNode | undefined, node: Node) => void} */
const put = (parent, old, node) => (old ? old.replaceWith(node) : parent.append(node));

/** @param {Element} parent @param {ChildNode | undefined} node @param {Tag} wanted */
function patchElement(parent, node, wanted) {
  const before = node && described.get(node);
  const stays = before?.tag === wanted.tag && before.attributes.key === wanted.attributes.key;
  const element = stays
    ? /** @type {Element} */ (node)
    : document.createElementNS(wanted.tag === "svg" ? SVG : parent.namespaceURI, wanted.tag);
  described.set(element, wanted);
  setAttributes(element, stays ? before.attributes : {}, wanted.attributes);
  patch(element, wanted.children);
  showValue(element, wanted.attributes);
  if (stays) return;
  put(parent, node, element);
  if (element instanceof HTMLDialogElement) element.showModal();
}

/** @param {Element} element @param {Attributes} before @param {Attributes} after */
function setAttributes(element, before, after) {
  for (const name of Object.keys({ ...before, ...after })) {
    const value = after[name];
    if (value === before[name] || name === "key") continue;
    if (name.startsWith("on")) Object.assign(element, { [name]: value || null });
    else if (value === false || value === null || value === undefined) element.removeAttribute(name);
    else if (name !== "value" || element instanceof HTMLOptionElement)
      element.setAttribute(name, value === true ? "" : String(value));
  }
}

/** A control shows the state even where the user's change was not taken. @type {(element: Element, attributes: Attributes) => void} */
function showValue(element, { value, checked }) {
  const control = /** @type {HTMLInputElement} */ (element);
  if (value !== undefined && control.value !== String(value)) control.value = String(value);
  if (checked !== undefined) control.checked = Boolean(checked);
}
