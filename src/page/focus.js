// Keeps the keyboard's place when a drawing takes away the element that had it.

/** @type {Element | null} Where the user was before a dialog opened. */
let opener = null;

/** @type {(element: Element | null, scrolls?: boolean) => boolean} */
function focus(element, scrolls = false) {
  if (!(element instanceof HTMLElement || element instanceof SVGElement)) return false;
  element.focus({ preventScroll: true });
  if (scrolls) (element.closest(".stage") ?? element).scrollIntoView({ block: "nearest" });
  return document.activeElement === element;
}

/** @param {() => void} draw */
export function keepingFocus(draw) {
  const had = document.activeElement;
  draw();
  if (!had || had === document.body || had === document.activeElement) return;
  if (document.querySelector("dialog")) {
    if (!had.closest("dialog")) opener = had;
    return;
  }
  const heirs = [had.closest("dialog") && opener, had.id && document.getElementById(had.id)];
  [...heirs, document.querySelector("h1"), document.querySelector("main")].some(
    (heir) => heir && focus(heir),
  );
}

/** A button with `data-leads` names the element that the user needs next. */
export function followLeads() {
  document.addEventListener("click", ({ target }) => {
    const lead = target instanceof Element && target.getAttribute("data-leads");
    if (lead) focus(document.querySelector(lead), true);
  });
}
