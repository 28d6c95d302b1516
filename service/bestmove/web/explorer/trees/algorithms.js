// The list of algorithms, with what each one's search of this tree costs.

import { Problem } from "../shell/api.js";
import { byId, html } from "../shell/dom.js";
import { showCount } from "../shell/numbers.js";
import { search } from "./search.js";

/** @import { Study } from "./search.js" */

const ALGORITHMS = [
  { name: "minimax", title: "Minimax", withChance: "Expectiminimax" },
  { name: "alphabeta", title: "Alpha-beta", withChance: "Star1" },
  { name: "pvs", title: "PVS" },
  { name: "mtdf", title: "MTD(f)" },
  { name: "sss", title: "SSS*" },
];

export class AlgorithmList {
  #rows = ALGORITHMS.map((algorithm) => ({
    ...algorithm,
    label: html("span", {}, algorithm.title),
    bar: html("span", { class: "bar" }),
    count: html("span", { class: "count" }),
  }));
  /** The tree and options that are wanted, and those whose counts are showing. */
  #wanted = "";
  /** @type {string | null} */
  #counted = null;

  constructor() {
    const labels = this.#rows.map(({ name, title, label, bar, count }) => {
      const radio = html("input", {
        type: "radio",
        name: "algorithm",
        value: name,
        "data-title": title,
      });
      radio.defaultChecked = name === "alphabeta";
      return html("label", {}, radio, label, bar, count);
    });
    byId("algorithms", HTMLElement).append(...labels);
  }

  /**
   * Removes the counts, unless they are for this tree and these options.
   * @param {string} wanted
   */
  expect(wanted) {
    this.#wanted = wanted;
    if (wanted === this.#counted) return;
    this.#counted = null;
    for (const { bar, count } of this.#rows) {
      bar.style.setProperty("--share", "0");
      count.textContent = "";
    }
  }

  /**
   * Runs each algorithm in turn, so that one page never takes more than one of the server's cores.
   * @param {Study} study
   * @param {AbortSignal} signal
   */
  async compare({ request, answer, tree }, signal) {
    if (this.#wanted === this.#counted) return;
    const hasChance = tree?.hasChance ?? false;
    /** @type {(number | null)[]} */
    const counts = [];
    for (const { name, withChance } of this.#rows) {
      if (name === "minimax") counts.push(answer.comparisons.without_pruning);
      else if (hasChance && !withChance) counts.push(null);
      else counts.push(await countFor({ ...request, algorithm: name }, signal));
    }
    const most = Math.max(...counts.map(Number));
    this.#rows.forEach(({ title, withChance, label, bar, count }, i) => {
      label.textContent = (hasChance && withChance) || title;
      bar.style.setProperty("--share", String(Number(counts[i]) / most));
      count.textContent = counts[i] === null ? "n/a" : showCount(counts[i]);
    });
    this.#counted = this.#wanted;
  }
}

/**
 * Null where the algorithm cannot search the tree, or not within the server's time.
 * @param {object} request
 * @param {AbortSignal} signal
 */
async function countFor(request, signal) {
  try {
    return (await search(request, signal)).comparisons.with_pruning;
  } catch (error) {
    if (error instanceof Problem && error.isAboutInput) return null;
    throw error;
  }
}
