// Compares an attempt with the server's trace, step by step, and words the first difference.

import { counted, showValue, toNumber } from "../shell/numbers.js";
import { titleOf } from "./model.js";
import { skippedBy } from "./replay.js";

/**
 * @import { Value } from "../answers.d.ts"
 * @import { TreeNode } from "./model.js"
 * @import { Step } from "./search.js"
 *
 * @typedef {{values: Map<TreeNode, Value>, cut: Set<TreeNode>}} Attempt
 *
 * @typedef {object} Finding
 * @property {"right" | "wrong" | "missed" | "blank"} kind A cut is missed, and a value blank.
 * @property {number} step Counted from 1.
 * @property {TreeNode} node
 * @property {() => string} why
 *
 * @typedef {object} Verdict
 * @property {"right" | "wrong" | "unfinished"} kind
 * @property {string} heading
 * @property {string} text
 * @property {Finding} [at]
 */

/** Fractions count as right when they are right to two decimals. */
const TOLERANCE = 0.00501;

/**
 * @param {Step[]} steps
 * @param {Attempt} attempt
 * @returns {Verdict}
 */
export function mark(steps, attempt) {
  const findings = steps.flatMap((_, index) => examine(steps, index, attempt));
  // A cut that is missed after the last thing answered has only not been reached yet.
  const reached = findings.findLastIndex(({ kind }) => kind === "right" || kind === "wrong");
  const mistake = findings.find(
    ({ kind }, index) => kind === "wrong" || (kind === "missed" && index < reached),
  );
  if (mistake) {
    const heading = `First mistake, at step ${mistake.step}`;
    return { kind: "wrong", heading, text: mistake.why(), at: mistake };
  }
  if (findings.some(({ kind }) => kind !== "right")) {
    const next = findings.find(({ kind }) => kind === "blank");
    const heading = reached < 0 ? "Nothing to check yet" : "Right so far";
    return { kind: "unfinished", heading, text: next?.why() ?? "", at: next };
  }
  const leaves = counted(steps[steps.length - 1].comparisons, "leaf", "leaves");
  const cuts = counted(steps.filter(({ event }) => event === "cut").length, "cut");
  const text = `Every value and branch matches the search, which evaluates ${leaves} with ${cuts}.`;
  return { kind: "right", heading: "All correct", text };
}

/**
 * @param {Step[]} steps
 * @param {number} index
 * @param {Attempt} attempt
 * @returns {Finding[]}
 */
function examine(steps, index, { values, cut }) {
  const step = steps[index];
  const { event, node } = step;
  /** @type {(kind: Finding["kind"], at: TreeNode, why?: () => string) => Finding} */
  const finding = (kind, at, why = () => "") => ({ kind, step: index + 1, node: at, why });
  if (event === "cut") {
    return skippedBy(step).map((child) =>
      finding(cut.has(child) ? "right" : "missed", child, () => whyPruned(step, child)),
    );
  }
  if (event === "return") {
    const given = values.get(node);
    if (given === undefined)
      return [finding("blank", node, () => `${titleOf(node)} needs a value.`)];
    return [finding(agrees(given, step) ? "right" : "wrong", node, () => whyValue(step, given))];
  }
  const isArrival = event === "enter" || event === "leaf";
  return isArrival && cut.has(node) ? [finding("wrong", node, () => whyVisited(steps, index))] : [];
}

/**
 * @param {Value} given
 * @param {Step} step
 */
function agrees(given, { value = 0 }) {
  const isFraction = typeof value === "number" && !Number.isInteger(value);
  const slack = isFraction ? TOLERANCE * Math.min(1, Math.abs(value) * 10) : 0;
  return given === value || Math.abs(toNumber(given) - toNumber(value)) <= slack;
}

/**
 * @param {Step} cut
 * @param {TreeNode} child
 */
function whyPruned(cut, child) {
  const tie = cut.alpha === cut.beta ? " If your course does not cut on a tie, choose α > β." : "";
  return `You kept ${titleOf(child)}, but the search never visits it. ${cut.note}${tie}`;
}

/**
 * @param {Step} step
 * @param {Value} given
 */
function whyValue({ node, note, bound }, given) {
  const rule = {
    max: "MAX takes the greatest value that its visited children return.",
    min: "MIN takes the least value that its visited children return.",
    chance: "A chance node weighs each child by its probability.",
  }[node.player];
  const caveat = " Pruned leaves do not count, and only fail-hard clamps a value to α and β.";
  return `You wrote ${showValue(given)}, but ${note} ${rule}${bound === "exact" ? "" : caveat}`;
}

/**
 * @param {Step[]} steps
 * @param {number} index Of the step that arrives at a node which the attempt prunes.
 */
function whyVisited(steps, index) {
  const { node } = steps[index];
  const start = `You pruned ${titleOf(node)}, but the search visits it`;
  const before = steps.slice(0, index).findLast((step) => step.node === node.parent);
  if (!before || node.index === 0) return `${start}: a node's first child is always searched.`;
  const parent = titleOf(before.node);
  if (before.node.player === "chance") {
    return `${start}: the outcomes that remain could still bring ${parent} between α and β.`;
  }
  const window = `α = ${showValue(before.alpha)} and β = ${showValue(before.beta)}`;
  const reason =
    before.alpha === before.beta
      ? "With α > β chosen, a tie does not cut."
      : "α has not reached β, so there is no cut.";
  return `${start}: at that moment ${parent} has ${window}. ${reason}`;
}
