// Building elements. Children go in as nodes or text and never as markup, so users' text stays text.

/** @typedef {Record<string, string | number | null | undefined>} Attributes */

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (element instanceof kind) return element;
  throw new TypeError(`The page has no ${kind.name} called ${id}.`);
}

/**
 * Sets each attribute, or removes it where the value is null or undefined.
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return setAttributes(element, attributes);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  element.append(...children);
  return setAttributes(element, attributes);
}

/**
 * A class list of the names whose condition holds.
 * @param {Record<string, unknown>} conditions
 */
export function classes(conditions) {
  return Object.keys(conditions)
    .filter((name) => conditions[name])
    .join(" ");
}

/**
 * Marks a button as having nothing to do. Unlike `disabled`, this does not take its focus away.
 * @param {Element} button
 * @param {boolean} idle
 */
export function setIdle(button, idle) {
  button.setAttribute("aria-disabled", String(idle));
}

/**
 * @param {string} id
 * @param {() => void} action
 */
export function onClick(id, action) {
  const button = byId(id, HTMLButtonElement);
  button.addEventListener("click", () => {
    if (button.getAttribute("aria-disabled") !== "true") action();
  });
  return button;
}

/**
 * Whether a key press belongs to a control, and is no shortcut of the page's.
 * @param {KeyboardEvent} event
 */
export function isClaimed({ defaultPrevented, ctrlKey, metaKey, altKey, key, target }) {
  const owners = key === " " ? "button, input, select, textarea" : "input, select, textarea, pre";
  const isOwned = target instanceof Element && target.closest(owners) !== null;
  return defaultPrevented || ctrlKey || metaKey || altKey || isOwned;
}

/**
 * One headline number of a `dl.figures`.
 * @param {string} label
 * @param {string} value
 * @param {string} [aside]
 */
export function figure(label, value, aside) {
  const small = aside ? [" ", html("small", {}, aside)] : [];
  return html("div", {}, html("dt", {}, label), html("dd", {}, value, ...small));
}
