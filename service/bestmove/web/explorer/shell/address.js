// The address holds the state, as #view?name=value. A fragment is never sent to the server.

import { byId } from "./dom.js";

/** @typedef {keyof typeof TABS} ViewName */

export const TABS = {
  trees: byId("tab-trees", HTMLAnchorElement),
  practice: byId("tab-practice", HTMLAnchorElement),
  games: byId("tab-games", HTMLAnchorElement),
};

// Browsers refuse to rewrite the address as often as a playing trace would.
const PAUSE_MS = 200;
let pending = 0;

export function currentAddress() {
  const [name, ...query] = location.hash.slice(1).split("?");
  const view = Object.hasOwn(TABS, name) ? /** @type {ViewName} */ (name) : "trees";
  return { view, params: new URLSearchParams(query.join("?")) };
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
  TABS[view].href = address;
  if (view !== currentAddress().view) return;
  const from = location.hash;
  forgetPending();
  pending = setTimeout(() => {
    if (location.hash === from) history.replaceState(null, "", address);
  }, PAUSE_MS);
}

export function forgetPending() {
  clearTimeout(pending);
}
