// Compares an attempt with the server's trace, step by step, and finds the first difference.

import { counted, toNumber } from "../shell/numbers.js";
import { lineTo, titleOf } from "./model.js";
import { whyBound, whyPruned, whyValue, whyVisited } from "./reasons.js";
import { skippedBy } from "./replay.js";

/**
 * @import { Value } from "../answers.d.ts"
 * @import { Attempt, Entry } from "./attempt.js"
 * @import { TreeNode } from "./model.js"
 * @import { Step, Study } from "./search.js"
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
 * @param {Study} study
 * @param {Attempt} attempt
 * @returns {Verdict}
 */
export function mark(study, attempt) {
  const { steps } = study;
  const worked = workedOn(attempt);
  const findings = steps.flatMap((_, index) => examine(study, index, attempt, worked));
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
 * The nodes that an attempt treats as visited: those with a value, and those above any mark.
 * @param {Attempt} attempt
 */
function workedOn({ values, cut }) {
  const parents = [...cut].flatMap(({ parent }) => parent ?? []);
  return new Set([...values.keys(), ...parents].flatMap(lineTo));
}

/**
 * @param {Study} study
 * @param {number} index
 * @param {Attempt} attempt
 * @param {Set<TreeNode>} worked
 * @returns {Finding[]}
 */
function examine(study, index, { values, cut }, worked) {
  const step = study.steps[index];
  const { event, node } = step;
  /** @type {(kind: Finding["kind"], why?: () => string, at?: TreeNode) => Finding} */
  const finding = (kind, why = () => "", at = node) => ({ kind, step: index + 1, node: at, why });
  if (event === "cut") {
    return skippedBy(step).map((child) => {
      const kind = cut.has(child) ? "right" : worked.has(child) ? "wrong" : "missed";
      return finding(kind, () => whyPruned(step, child), child);
    });
  }
  if (event === "return") {
    const given = values.get(node);
    if (!given) return [finding("blank", () => `${titleOf(node)} needs a value.`)];
    const entry = study.steps.find((each) => each.node === node) ?? step;
    if (!agrees(given.value, step))
      return [finding("wrong", () => whyValue(study, step, entry, given))];
    return [
      finding(fitsBound(given, step, entry) ? "right" : "wrong", () => whyBound(step, given)),
    ];
  }
  const isArrival = event === "enter" || event === "leaf";
  return isArrival && cut.has(node) ? [finding("wrong", () => whyVisited(study, index))] : [];
}

/**
 * A value outside its window may be written as a bound, even if it happens to be exact.
 * @param {Entry} given
 * @param {Step} step
 * @param {Step} entry
 */
function fitsBound(given, { value = 0, bound }, { alpha, beta }) {
  if (!given.bound || given.bound === bound) return true;
  const isOutside =
    given.bound === "lower"
      ? toNumber(value) >= toNumber(beta)
      : toNumber(value) <= toNumber(alpha);
  return bound === "exact" && isOutside;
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
