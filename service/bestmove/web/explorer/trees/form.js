// The form that describes a tree and its search, and the request that it makes.

import { checkpoint } from "../shell/address.js";
import { byId, html } from "../shell/dom.js";
import { Fields } from "../shell/forms.js";
import { fieldValue } from "../shell/numbers.js";
import { EXAMPLES, LECTURE_TREE } from "./examples.js";
import { Versions } from "./undo.js";

/**
 * @import { Player } from "../answers.d.ts"
 * @import { Problem } from "../shell/api.js"
 */

const TYPING_PAUSE_MS = 450;
const SOURCE_FIELDS = /^(tree|leaves|branching|random|game|source|$)/;
/** A course's own choices, which suit any tree. */
const CONVENTIONS = ["root", "prune_on_equal", "fail", "algorithm", "exercise"];

/**
 * For each source, the fields that it has no use for.
 * @type {Record<string, RegExp>}
 */
const UNUSED = {
  text: /^(random|game)/,
  random: /^(tree|branching|game)/,
  game: /^(tree|branching|random|root|depth)/,
};

/**
 * Advice about fields that the page has no control for, and its own words for it.
 * @type {[RegExp, string][]}
 */
const REWORDINGS = [
  [/^"random" needs "depth".*/, '"random.depth" needs a number.'],
  [/^"random".*branching.*/, '"random.branching" needs a number.'],
  [/Raise the limit, or search/, "Search"],
];

export class TreeForm {
  fields;
  #form = byId("tree-form", HTMLFormElement);
  #examples = byId("example", HTMLSelectElement);
  textBox = byId("tree-text", HTMLTextAreaElement);
  versions;
  #typing = 0;
  /** Whether the text has been pasted or typed over since it was last searched. */
  #isReplaced = false;

  /** @param {(isEdit: boolean) => void} onChange Told whether the tree's own text was edited. */
  constructor(onChange) {
    const text = this.textBox;
    /** @type {(target?: EventTarget | null) => void} */
    const changed = (target) => {
      const isEdit = target === text && !this.#isReplaced;
      this.#settle();
      onChange(isEdit);
    };
    this.fields = new Fields(this.#form, changed);
    this.versions = new Versions(
      () => this.source(),
      (source) => {
        this.#replaceSource(source, () => true);
        changed(text);
      },
    );
    text.defaultValue = LECTURE_TREE;
    text.addEventListener("beforeinput", ({ inputType }) => {
      const selected = text.value.slice(text.selectionStart, text.selectionEnd);
      const replaces = /^insertFrom/.test(inputType) || /[\s,]/.test(selected.trim());
      if (!replaces || inputType.startsWith("history")) return;
      if (text.value.trim()) {
        if (this.#typing) changed(text);
        checkpoint();
      }
      this.#isReplaced = true;
    });
    text.addEventListener("input", () => {
      clearTimeout(this.#typing);
      this.#typing = setTimeout(() => changed(text), TYPING_PAUSE_MS);
    });
    this.#examples.append(...Object.keys(EXAMPLES).map((title) => html("option", {}, title)));
    this.#form.addEventListener("change", ({ target }) => {
      if (target === this.#examples) this.#pickExample();
      if (target instanceof HTMLInputElement && target.name === "source") checkpoint();
      // Leaving the text is no news, unless its last keystrokes are still waiting.
      if (target !== text || this.#typing) changed(target);
    });
  }

  /** @param {URLSearchParams} params */
  load(params) {
    this.fields.load(params);
    this.#settle();
  }

  /** What the address should hold: the fields that differ from the defaults, and are in use. */
  params() {
    const unused = UNUSED[this.#kind];
    return new URLSearchParams([...this.fields.changed()].filter(([name]) => !unused.test(name)));
  }

  /** Those of the `params` that say which tree it is. */
  source() {
    return new URLSearchParams([...this.params()].filter(([name]) => SOURCE_FIELDS.test(name)));
  }

  /** The tree as typed, or nothing if it comes from elsewhere. */
  get text() {
    return this.#kind === "text" ? this.fields.get("tree") : "";
  }

  /** @returns {Player} */
  get root() {
    return this.params().get("root") === "min" ? "min" : "max";
  }

  get needsSeed() {
    return this.#kind === "random" && this.fields.get("random.seed").trim() === "";
  }

  /** @param {string} seed The one that the server picked. */
  setSeed(seed) {
    this.fields.set("random.seed", seed);
    this.#settle();
  }

  /** @param {Record<string, string>} values They replace the tree, which Back then restores. */
  update(values) {
    checkpoint();
    for (const [name, value] of Object.entries(values)) this.fields.set(name, value);
    this.#settle();
  }

  /** The request, without the options that have their defaults. A game gives its own tree. */
  request() {
    /** @type {Record<string, unknown>} */
    const request = { text: this.#typed(), random: { random: this.#random() } }[this.#kind] ?? {};
    for (const [name, text] of this.params()) {
      if (name === "prune_on_equal") request[name] = text === "true";
      else if (!SOURCE_FIELDS.test(name) && name !== "exercise") request[name] = fieldValue(text);
    }
    return request;
  }

  /** The game whose search is the tree, if there is one, and the fields of that search. */
  game() {
    if (this.#kind !== "game") return null;
    const setup = this.fields.get("game.setup");
    const depth = fieldValue(this.fields.get("game.depth")) ?? 1;
    return { name: this.fields.get("game"), fields: { ...jsonOr(setup, {}), depth } };
  }

  /**
   * Says so if the tree names a first player other than the one that is chosen.
   * @param {Player | undefined} player
   */
  showRoot(player) {
    const isOverruled = player && player !== "chance" && player !== this.root;
    const note = `The text makes the root ${player?.toUpperCase()}, which overrules “Root”.`;
    byId("root-note", HTMLElement).textContent = isOverruled ? note : "";
  }

  /**
   * Returns the error as it is shown.
   * @param {Problem} problem
   */
  showError({ field, message }) {
    let name = field.replace(/^(tree|leaves).*|^$/, "tree").replace(/\[.*/, "");
    let words = REWORDINGS.reduce((text, [from, to]) => text.replace(from, to), message);
    if (this.#kind === "game" && !["alpha", "beta"].includes(name)) {
      [name, words] = ["game.depth", words.replaceAll('"depth"', '"game.depth"')];
    }
    const about = SOURCE_FIELDS.test(name) ? "tree" : name === "algorithm" ? name : "option";
    return this.fields.showError(byId(`${about}-error`, HTMLElement), words, name);
  }

  get #kind() {
    return this.fields.get("source");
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

  #pickExample() {
    const example = new URLSearchParams(EXAMPLES[this.#examples.value]);
    const refusesAlgorithms = example.get("tree")?.includes("chance");
    checkpoint();
    this.#replaceSource(
      example,
      (name) => CONVENTIONS.includes(name) && !(name === "algorithm" && refusesAlgorithms),
    );
  }

  /**
   * @param {URLSearchParams} source
   * @param {(option: string) => boolean} keeps
   */
  #replaceSource(source, keeps) {
    const options = [...this.fields.changed()].filter(([name]) => !SOURCE_FIELDS.test(name));
    this.fields.load(new URLSearchParams([...source, ...options.filter(([name]) => keeps(name))]));
  }

  /** Brings the controls that only reflect the fields into line with them. */
  #settle() {
    clearTimeout(this.#typing);
    this.#typing = 0;
    this.#isReplaced = false;
    if (!this.needsSeed) this.versions.note();
    this.#form.dataset.source = this.#kind;
    byId("game-source", HTMLElement).hidden = !this.fields.get("game");
    const source = String(this.source());
    const matches = (/** @type {string} */ title) =>
      String(new URLSearchParams(EXAMPLES[title])) === source;
    this.#examples.value = Object.keys(EXAMPLES).find(matches) ?? "";
  }
}

/**
 * Short nested lists of small numbers go as JSON, which makes a tidier command. All else goes as
 * typed, for the server to read: it refuses `[1,200, 2,500]`, which is valid JSON.
 * @param {string} text
 */
function plainLists(text) {
  const isPlain = /^\s*\[[\s\d,.[\]-]{1,1000}$/.test(text);
  return isPlain && !/[\d.]{15}|\[\s*\]|\d,\d{3}/.test(text) ? jsonOr(text, text) : text;
}

/**
 * @param {string} text
 * @param {unknown} otherwise
 */
function jsonOr(text, otherwise) {
  try {
    return JSON.parse(text);
  } catch {
    return otherwise;
  }
}
