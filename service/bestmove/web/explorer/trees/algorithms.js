// The list of algorithms, with what each one's search of this tree costs.

import { Problem } from "../shell/api.js";
import { byId, html } from "../shell/dom.js";
import { showCount } from "../shell/numbers.js";
import { search } from "./search.js";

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
  /** The request whose counts are showing. */
  #counted = "";

  constructor() {
    const labels = this.#rows.map(({ name, label, bar, count }) => {
      const radio = html("input", { type: "radio", name: "algorithm", value: name });
      radio.defaultChecked = name === "alphabeta";
      return html("label", {}, radio, label, bar, count);
    });
    byId("algorithms", HTMLElement).append(...labels);
  }

  /**
   * Removes the counts, unless they are for this request.
   * @param {object} request
   */
  expect(request) {
    if (keyOf(request) === this.#counted) return;
    this.#counted = "";
    for (const { bar, count } of this.#rows) {
      bar.style.setProperty("--share", "0");
      count.textContent = "";
    }
  }

  /**
   * Runs each algorithm in turn, so that one page never takes more than one of the server's cores.
   * @param {object} request
   * @param {number} leaves What plain minimax evaluates, which needs no search to count.
   * @param {boolean} hasChance
   * @param {AbortSignal} signal
   */
  async compare(request, leaves, hasChance, signal) {
    if (keyOf(request) === this.#counted) return;
    /** @type {(number | null)[]} */
    const counts = [];
    for (const { name, withChance } of this.#rows) {
      if (name === "minimax") counts.push(leaves);
      else if (hasChance && !withChance) counts.push(null);
      else counts.push(await countFor({ ...request, algorithm: name }, signal));
    }
    const most = Math.max(...counts.map(Number));
    this.#rows.forEach(({ title, withChance, label, bar, count }, i) => {
      label.textContent = (hasChance && withChance) || title;
      bar.style.setProperty("--share", String(Number(counts[i]) / most));
      count.textContent = counts[i] === null ? "n/a" : showCount(counts[i]);
    });
    this.#counted = keyOf(request);
  }
}

/** @param {object} request */
function keyOf(request) {
  return JSON.stringify({ ...request, algorithm: undefined });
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
