// What a trace has shown of each node by a given step. It copies the server's numbers, and works
// out none of its own.

import { showValue } from "../shell/numbers.js";
import { lineTo } from "./model.js";

/**
 * @import { Bound, Value } from "../answers.d.ts"
 * @import { Look } from "./glyphs.js"
 * @import { Tree, TreeNode } from "./model.js"
 * @import { Step, Study } from "./search.js"
 */

const SIGNS = { exact: "", lower: "≥", upper: "≤" };

/**
 * @param {Value} value
 * @param {Bound} [bound]
 */
export function showBounded(value, bound = "exact") {
  return SIGNS[bound] + showValue(value);
}

/**
 * The children that a cut skips.
 * @param {Step} step
 */
function skippedBy({ event, node, child = 0 }) {
  return event === "cut" ? node.children.slice(child + 1) : [];
}

/**
 * How each node looks before the search reaches it, given the branches that are cut.
 * @param {Tree} tree
 * @param {Set<TreeNode>} cut
 * @returns {Look[]}
 */
export function plainLooks(tree, cut) {
  /** @type {Look[]} */
  const looks = [];
  for (const node of tree.nodes) {
    const isUnderCut = node.parent !== null && looks[node.parent.id].state === "pruned";
    const isPruned = isUnderCut || cut.has(node);
    const { value } = node.source;
    looks.push({
      text: node.isScored && value !== undefined ? showValue(value) : "",
      state: isPruned ? "pruned" : node.isBeyond ? "beyond" : "waiting",
      edge: isPruned ? "pruned" : "waiting",
      isCut: isPruned && !isUnderCut,
    });
  }
  return looks;
}

/**
 * How each node looks after the first `count` steps. One past the last step is the result.
 * @param {Study} study
 * @param {Tree} tree
 * @param {number} count
 */
export function replay({ request, answer, steps }, tree, count) {
  const hasWindows = request.algorithm !== "minimax";
  const isResult = count > steps.length;
  const { latest, cut } = follow(steps.slice(0, count));
  const looks = plainLooks(tree, isResult ? new Set(answer.pruned?.map((p) => tree.at(p))) : cut);
  for (const [node, { event, value, bound, alpha, beta }] of latest) {
    const isOpen = ["enter", "update", "cut"].includes(event);
    if (isOpen && isResult) continue;
    const text = value === undefined ? "" : showBounded(value, bound);
    Object.assign(looks[node.id], {
      // A clamped value that proves nothing is in brackets.
      text: isOpen || bound ? text : `(${text})`,
      state: isOpen ? "open" : "done",
      edge: "seen",
      window: hasWindows && !node.isScored ? [alpha, beta] : undefined,
    });
  }
  if (isResult) {
    Object.assign(looks[0], { text: showBounded(answer.value, answer.bound), state: "done" });
  }
  const end = isResult ? tree.at(answer.pv) : steps[count - 1]?.node;
  for (const node of end ? lineTo(end) : []) looks[node.id].edge = isResult ? "best" : "active";
  return looks;
}

/**
 * Each node's last step, and the cut branches that no pass has entered.
 * @param {Step[]} steps
 */
function follow(steps) {
  /** @type {Map<TreeNode, Step>} */
  const latest = new Map();
  /** @type {Set<TreeNode>} */
  const cut = new Set();
  for (const step of steps) {
    latest.set(step.node, step);
    cut.delete(step.node);
    for (const child of skippedBy(step)) if (!latest.has(child)) cut.add(child);
  }
  return { latest, cut };
}
