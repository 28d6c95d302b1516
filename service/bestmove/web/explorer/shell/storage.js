// What the browser remembers. Where storage is blocked, values last as long as the page.

/**
 * @param {"localStorage" | "sessionStorage"} area
 * @param {string} name
 */
export function stored(area, name) {
  const key = `bestmove.${name}`;
  /** @type {string | null} */
  let value = null;
  try {
    value = window[area].getItem(key);
  } catch {}
  return {
    get: () => value,
    /** @param {string} next */
    set(next) {
      value = next;
      try {
        window[area].setItem(key, next);
      } catch {}
    },
  };
}
