// What the browser remembers. Where storage is blocked, values last as long as the page.

/**
 * @param {"localStorage" | "sessionStorage"} area
 * @param {string} name
 */
export function stored(area, name) {
  const key = `bestmove.${name}`;
  /**
   * A value that the storage would not take.
   * @type {string | null}
   */
  let unsaved = null;
  return {
    get() {
      try {
        return unsaved ?? window[area].getItem(key);
      } catch {
        return null;
      }
    },
    /** @param {string} value */
    set(value) {
      try {
        window[area].setItem(key, value);
        unsaved = null;
      } catch {
        unsaved = value;
      }
    },
  };
}

/** Work that is put aside by name, as the parameters of an address, until the tab closes. */
export class Shelf {
  #store;

  /** @param {string} name */
  constructor(name) {
    this.#store = stored("sessionStorage", name);
  }

  /** @param {string} label */
  get(label) {
    return new URLSearchParams(this.#all().get(label) ?? "");
  }

  /**
   * @param {string} label
   * @param {URLSearchParams} params
   */
  set(label, params) {
    const all = this.#all();
    if (params.size) all.set(label, String(params));
    else all.delete(label);
    this.#store.set(String(all));
  }

  #all() {
    return new URLSearchParams(this.#store.get() ?? "");
  }
}
