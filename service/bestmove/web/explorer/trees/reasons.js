// Why the search did not do what a student wrote.

import { showValue, toNumber } from "../shell/numbers.js";
import { titleOf } from "./model.js";
import { showBounded } from "./replay.js";

/**
 * @import { Entry } from "./attempt.js"
 * @import { TreeNode } from "./model.js"
 * @import { Step, Study } from "./search.js"
 */

const RULES = {
  max: "MAX takes the greatest value that its visited children return",
  min: "MIN takes the least value that its visited children return",
};

/**
 * @param {Step} cut
 * @param {TreeNode} child
 */
export function whyPruned({ node, note, value, alpha, beta }, child) {
  const isTie = node.player !== "chance" && value === (node.player === "max" ? beta : alpha);
  const tie = isTie ? " If your course does not cut on a tie, set “Cut when” to α > β." : "";
  return `You kept ${titleOf(child)}, but the search never visits it. ${note}${tie}`;
}

/**
 * @param {Study} study
 * @param {number} index Of the step that arrives at a node which the attempt prunes.
 */
export function whyVisited({ request, steps }, index) {
  const { node } = steps[index];
  const start = `You pruned ${titleOf(node)}, but the search visits it`;
  if (request.algorithm === "minimax") return `${start}: minimax prunes nothing.`;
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

/**
 * @param {Study} study
 * @param {Step} step In which a node returns.
 * @param {Step} entry In which it was entered.
 * @param {Entry} given
 */
export function whyValue({ request, steps }, step, entry, given) {
  const { node, value = 0 } = step;
  const start = `You wrote ${showBounded(given.value, given.bound)}, but ${step.note}`;
  const own = steps.filter((each) => each.node === node);
  const isHard = request.fail === "hard" && request.algorithm !== "minimax";
  const [edge, limit] =
    toNumber(value) >= toNumber(entry.beta) ? ["β", entry.beta] : ["α", entry.alpha];
  const clamp = `Fail-hard clamps a value to the window, so it returns ${edge} = ${showValue(limit)}.`;
  if (node.player === "chance") {
    const cut = own.find(({ event }) => event === "cut")?.note;
    const rule = cut ?? "A chance node weighs what each child returns by its probability.";
    return `${start} ${rule}${isHard && value === limit ? ` ${clamp}` : ""}`;
  }
  const returned = steps
    .filter((each) => each.node.parent === node && ["leaf", "return"].includes(each.event))
    .map((each) => each.value ?? 0)
    .sort((one, other) => toNumber(one) - toNumber(other));
  const best = returned[node.player === "max" ? returned.length - 1 : 0];
  if (best !== value) {
    const other =
      given.value === best ? " If your course does not, set “Values” to Fail-soft." : "";
    const beyond = `${edge === "β" ? "above" : "below"} ${edge}`;
    return `${start} Its best child gives ${showValue(best)}, which is ${beyond}. ${clamp}${other}`;
  }
  const isOutside = edge === "β" || toNumber(value) <= toNumber(limit);
  if (!isHard && isOutside && given.value === limit) {
    return `${start} Fail-soft returns its best child's value, even past ${edge} = ${showValue(limit)}. If your course clamps values, set “Values” to Fail-hard.`;
  }
  const wasCut = own.some(({ event }) => event === "cut");
  return `${start} ${RULES[node.player]}.${wasCut ? " Pruned children do not count." : ""}`;
}

/**
 * @param {Step} step
 * @param {Entry} given
 */
export function whyBound({ node, value = 0, bound }, given) {
  const number = showValue(value);
  const truth = {
    exact: `is worth exactly ${number}`,
    lower: `is worth at least ${number}, and may be worth more: write ≥${number} or ${number}`,
    upper: `is worth at most ${number}, and may be worth less: write ≤${number} or ${number}`,
    none: `returns a clamped ${number}, which is no such bound`,
  }[bound ?? "none"];
  return `You wrote ${showBounded(given.value, given.bound)}, but ${titleOf(node)} ${truth}.`;
}
