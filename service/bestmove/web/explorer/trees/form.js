// The form that describes a tree and its search, and the request that it makes.

import { byId, html } from "../shell/dom.js";
import { Fields } from "../shell/forms.js";
import { fieldValue } from "../shell/numbers.js";
import { EXAMPLES, LECTURE_TREE } from "./examples.js";

/** @import { Problem } from "../shell/api.js" */

const TYPING_PAUSE_MS = 450;
const SOURCE_FIELDS = /^(tree|leaves|branching|random|source|$)/;

export class TreeForm {
  fields;
  #examples = byId("example", HTMLSelectElement);
  #typing = 0;

  /** @param {() => void} onChange */
  constructor(onChange) {
    const form = byId("tree-form", HTMLFormElement);
    const text = byId("tree-text", HTMLTextAreaElement);
    const changed = () => {
      this.#settle();
      onChange();
    };
    this.fields = new Fields(form, changed);
    text.defaultValue = LECTURE_TREE;
    text.addEventListener("input", () => {
      clearTimeout(this.#typing);
      this.#typing = setTimeout(changed, TYPING_PAUSE_MS);
    });
    this.#examples.append(...Object.keys(EXAMPLES).map((title) => html("option", {}, title)));
    form.addEventListener("change", ({ target }) => {
      if (target === this.#examples) this.load(new URLSearchParams(EXAMPLES[this.#examples.value]));
      // Leaving the text is no news, unless its last keystrokes are still waiting.
      if (target !== text || this.#typing) changed();
    });
  }

  /** @param {URLSearchParams} params */
  load(params) {
    this.fields.load(params);
    this.#settle();
  }

  /** What the address should hold: the fields that differ from the defaults, and are in use. */
  params() {
    const unused = this.#isRandom ? /^(tree|branching)$/ : /^random\./;
    return new URLSearchParams([...this.fields.changed()].filter(([name]) => !unused.test(name)));
  }

  /** @param {string} text */
  setText(text) {
    this.#update({ source: "text", tree: text, branching: "" });
  }

  /** Asks for a generated tree whose seed the server picks. */
  reseed() {
    this.#update({ source: "random", "random.seed": "" });
  }

  /** The request, without the options that have their defaults. */
  request() {
    /** @type {Record<string, unknown>} */
    const request = this.#isRandom ? { random: this.#random() } : this.#typed();
    for (const [name, text] of this.fields.changed()) {
      if (name === "prune_on_equal") request[name] = text === "true";
      else if (!SOURCE_FIELDS.test(name)) request[name] = fieldValue(text);
    }
    return request;
  }

  /** @param {Problem} problem */
  showError({ field, message }) {
    const name = field.replace(/^(tree|leaves).*|^$/, "tree").replace(/\[.*/, "");
    const about = SOURCE_FIELDS.test(name) ? "tree" : name === "algorithm" ? name : "option";
    this.fields.showError(byId(`${about}-error`, HTMLElement), message, name);
  }

  get #isRandom() {
    return this.fields.get("source") === "random";
  }

  #typed() {
    return { tree: plainLists(this.fields.get("tree")), branching: this.#branching("branching") };
  }

  #random() {
    const names = ["depth", "min", "max", "seed", "order"];
    const given = names.map((name) => [name, fieldValue(this.fields.get(`random.${name}`))]);
    return { branching: this.#branching("random.branching"), ...Object.fromEntries(given) };
  }

  /**
   * One number, or one for each level.
   * @param {string} name
   */
  #branching(name) {
    const words = this.fields.get(name).match(/[^\s,;[\]]+/g) ?? [];
    const widths = words.map(fieldValue);
    return widths.length > 1 ? widths : widths[0];
  }

  /** @param {Record<string, string>} values */
  #update(values) {
    for (const [name, value] of Object.entries(values)) this.fields.set(name, value);
    this.#settle();
  }

  /** Brings the controls that only reflect the fields into line with them. */
  #settle() {
    clearTimeout(this.#typing);
    this.#typing = 0;
    byId("typed", HTMLElement).hidden = this.#isRandom;
    byId("generated", HTMLElement).hidden = !this.#isRandom;
    const source = [...this.params()].filter(([name]) => SOURCE_FIELDS.test(name)).join();
    const matches = (/** @type {string} */ title) =>
      Object.entries(EXAMPLES[title]).join() === source;
    this.#examples.value = Object.keys(EXAMPLES).find(matches) ?? "";
  }
}

/**
 * Short nested lists of small numbers go as JSON, which makes a tidier command. All else goes as
 * typed, for the server to read.
 * @param {string} text
 */
function plainLists(text) {
  const isPlain = /^\s*\[[\s\d,.[\]-]{1,1000}$/.test(text) && !/[\d.]{15}|\[\s*\]/.test(text);
  try {
    return isPlain ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}
