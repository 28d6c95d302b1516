// The requests about a tree.

import { fetchJson, fetchText, Problem } from "../shell/api.js";
import { html } from "../shell/dom.js";
import { Tree } from "./model.js";

/**
 * @import { TraceEvent, TreeAnswer } from "../answers.d.ts"
 * @import { TreeNode } from "./model.js"
 *
 * @typedef {TraceEvent & {node: TreeNode}} Step
 *
 * @typedef {object} Study A search, with all that the page shows of it.
 * @property {TreeAnswer} answer
 * @property {Tree | null} tree Null if it is too large to draw.
 * @property {Step[]} steps
 */

export const MOST_LEAVES_DRAWN = 10_000;

/** @param {object} body */
export function treeCall(body) {
  return { path: "v1/trees/search", body };
}

/**
 * @param {object} request
 * @param {AbortSignal} signal
 * @returns {Promise<TreeAnswer>}
 */
export function search(request, signal) {
  return fetchJson(treeCall(request), signal);
}

/**
 * Adds the tree and the trace to a plain answer, if they are small enough to draw.
 * @param {Record<string, unknown>} request
 * @param {TreeAnswer} plain
 * @param {AbortSignal} signal
 * @returns {Promise<Study>}
 */
export async function study(request, plain, signal) {
  const undrawn = { answer: plain, tree: null, steps: [] };
  if (Number(plain.comparisons.without_pruning) > MOST_LEAVES_DRAWN) return undrawn;
  try {
    const answer = await search({ ...request, include: ["tree", "trace", "pruned"] }, signal);
    const tree = new Tree(answer.tree ?? {}, Number(request.depth ?? Infinity));
    const steps = (answer.trace ?? []).map((event) => ({ ...event, node: tree.at(event.path) }));
    return { answer, tree, steps };
  } catch (error) {
    if (error instanceof Problem && error.code === "too_large") return undrawn;
    throw error;
  }
}

/**
 * Saves the server's picture of the search.
 * @param {object} request
 * @param {AbortSignal} signal
 */
export async function savePicture(request, signal) {
  const type = "image/svg+xml";
  const picture = await fetchText({ ...treeCall(request), accept: type }, signal);
  const href = URL.createObjectURL(new Blob([picture], { type }));
  html("a", { href, download: "tree.svg" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
