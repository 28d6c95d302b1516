// The address holds the state, as #view?name=value. A fragment is never sent to the server.

import { byId } from "./dom.js";
import { Shelf } from "./storage.js";

/** @typedef {keyof typeof TABS} ViewName */

export const TABS = {
  trees: byId("tab-trees", HTMLAnchorElement),
  practice: byId("tab-practice", HTMLAnchorElement),
  games: byId("tab-games", HTMLAnchorElement),
};

// Browsers refuse to rewrite the address as often as a playing trace would.
const PAUSE_MS = 200;
const tabStates = new Shelf("tabs");

let timer = 0;
/** @type {{from: string, to: string} | null} */
let pending = null;
let keepsEntry = false;

/**
 * Calls `onArrival` now, and whenever the reader goes to another address.
 * @param {(view: ViewName, params: URLSearchParams) => void} onArrival
 */
export function watchAddress(onArrival) {
  const arrive = () => {
    [pending, keepsEntry] = [null, false];
    const { view, params } = currentAddress();
    onArrival(view, params);
  };
  for (const view of /** @type {ViewName[]} */ (Object.keys(TABS))) {
    TABS[view].href = addressOf(view, tabStates.get(view));
  }
  document.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a")) write();
  });
  window.addEventListener("hashchange", arrive);
  arrive();
}

/** The whole link to what is on the screen now. */
export function currentLink() {
  return TABS[currentAddress().view].href;
}

/**
 * @param {ViewName} view
 * @param {URLSearchParams} params
 */
export function addressOf(view, params) {
  const query = params.toString();
  return query ? `#${view}?${query}` : `#${view}`;
}

/**
 * Points a view's tab at its state, and the address too while that view is showing.
 * @param {ViewName} view
 * @param {URLSearchParams} params
 */
export function remember(view, params) {
  const address = addressOf(view, params);
  const isNews = TABS[view].getAttribute("href") !== address;
  TABS[view].href = address;
  tabStates.set(view, params);
  if (view !== currentAddress().view) return;
  if (keepsEntry && isNews) {
    [pending, keepsEntry] = [null, false];
    history.pushState(null, "", address);
  } else {
    pending = { from: location.hash, to: address };
    clearTimeout(timer);
    timer = setTimeout(write, PAUSE_MS);
  }
}

/** Call this before a change that discards work. Back then restores what is on the screen now. */
export function checkpoint() {
  write();
  keepsEntry = true;
}

function write() {
  if (pending?.from === location.hash) history.replaceState(null, "", pending.to);
  pending = null;
}

function currentAddress() {
  const [name, ...query] = location.hash.slice(1).split("?");
  const view = Object.hasOwn(TABS, name) ? /** @type {ViewName} */ (name) : "trees";
  return { view, params: new URLSearchParams(query.join("?")) };
}
