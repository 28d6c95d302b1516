// Makes a click land where it was aimed, although the page changes under the pointer.

const LONGEST_PRESS_MS = 1000;

/** @type {Element | null} */
let held = null;
let isPressed = false;

window.addEventListener("mousedown", () => (isPressed = true), { capture: true });
for (const end of ["mouseup", "keydown"]) {
  window.addEventListener(end, () => (isPressed = false), { capture: true });
}
window.addEventListener("click", hold, { capture: true });
// A button that plays or takes back a move acts once for a double click, or for a key held down.
window.addEventListener("click", (event) => actsOnce(event) && ignoreSecondClick(event));
window.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && actsOnce(event)) event.preventDefault();
});

/** @param {Event} event */
function actsOnce({ type, target }) {
  const buttons = type === "click" ? "[data-once]" : "[data-once], [data-moves] button";
  return target instanceof Element && target.closest(buttons) !== null;
}

/**
 * A part that is waiting for an answer keeps a click for `releaseClick`. Leaving a field asks the
 * server, so this is the fate of the first click after typing.
 * @param {Element} part
 * @param {boolean} isWaiting
 */
export function setWaiting(part, isWaiting) {
  part.toggleAttribute("data-waiting", isWaiting);
}

/**
 * Lets the kept click happen.
 * @param {(target: Element) => Element | null | undefined} heirOf Its target, once that is redrawn.
 */
export function releaseClick(heirOf = (target) => target) {
  const target = held && heirOf(held);
  held = null;
  if (!target?.isConnected) return;
  target.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
}

export function dropClick() {
  held = null;
}

/** Resolves at once or, in the middle of a click, just after it. */
export function clickEnded() {
  return new Promise((resolve) => {
    if (!isPressed) return resolve(undefined);
    window.addEventListener("mouseup", () => setTimeout(resolve), { once: true });
    // A list that opens on the press takes the release for itself.
    setTimeout(resolve, LONGEST_PRESS_MS);
  });
}

/**
 * For a button that vanishes: the second half of a double click must not land on what was behind.
 * @param {MouseEvent} first
 */
export function ignoreSecondClick(first) {
  /** @param {MouseEvent} event */
  const ignore = (event) => {
    if (event.detail < 2) return window.removeEventListener("click", ignore, { capture: true });
    event.preventDefault();
    event.stopPropagation();
  };
  if (first.detail) window.addEventListener("click", ignore, { capture: true });
}

/** @param {MouseEvent} event */
function hold(event) {
  const { target } = event;
  held = target instanceof Element && target.closest("[data-waiting]") ? target : null;
  if (!held) return;
  event.preventDefault();
  event.stopPropagation();
}
