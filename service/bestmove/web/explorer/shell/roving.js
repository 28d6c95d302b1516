// A list of buttons as one tab stop, with the arrow keys moving along it.

/** @type {Record<string, (index: number, count: number) => number>} */
const MOVES = {
  ArrowLeft: (index) => index - 1,
  ArrowUp: (index) => index - 1,
  ArrowRight: (index) => index + 1,
  ArrowDown: (index) => index + 1,
  Home: () => 0,
  End: (_, count) => count - 1,
};

/**
 * @param {HTMLElement} list
 * @param {(button: HTMLButtonElement) => void} [onArrow]
 */
export function roveWithArrows(list, onArrow) {
  list.addEventListener("keydown", (event) => {
    const buttons = [...list.querySelectorAll("button")];
    const index = buttons.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    if (!Object.hasOwn(MOVES, event.key) || index < 0 || event.altKey || event.metaKey) return;
    event.preventDefault();
    const next = buttons[MOVES[event.key](index, buttons.length)];
    if (!next) return;
    setTabStop(list, next);
    next.focus();
    onArrow?.(next);
  });
}

/**
 * @param {HTMLElement} list
 * @param {Element | null} [stop] By default, the first button.
 */
export function setTabStop(list, stop) {
  const buttons = [...list.querySelectorAll("button")];
  for (const button of buttons) button.tabIndex = button === (stop ?? buttons[0]) ? 0 : -1;
}
