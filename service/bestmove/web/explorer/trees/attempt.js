// A student's work on a tree, and its form in an address, which names nodes by their ids.

import { exactly, readValue } from "../shell/numbers.js";
import { lineTo, pathOf } from "./model.js";

/**
 * @import { Bound, Value } from "../answers.d.ts"
 * @import { TreeNode } from "./model.js"
 *
 * @typedef {{value: Value, bound?: Bound}} Entry With no sign, it is only what the node returns.
 * @typedef {{values: Map<TreeNode, Entry>, cut: Set<TreeNode>}} Attempt
 */

export const ATTEMPT_FIELDS = ["cut", "values"];

/** @type {Record<string, Bound>} */
const SIGNS = { "≥": "lower", ">=": "lower", "≤": "upper", "<=": "upper" };

/**
 * Reads "8", "=8", "≥8" or "<= 7/3". Anything else is null.
 * @param {string} text
 * @returns {Entry | null}
 */
export function readEntry(text) {
  const [, sign, number] = /^\s*(≥|>=|≤|<=|=|)(.*)/s.exec(text) ?? [];
  const value = readValue(number);
  return value === null ? null : { value, bound: SIGNS[sign] };
}

/** @param {Entry} entry */
export function writeEntry({ value, bound }) {
  return (Object.keys(SIGNS).find((sign) => SIGNS[sign] === bound) ?? "") + exactly(value);
}

/**
 * @param {URLSearchParams} params
 * @param {TreeNode[]} nodes
 * @returns {Attempt}
 */
export function readAttempt(params, nodes) {
  const [cuts, pairs] = ATTEMPT_FIELDS.map((name) => params.get(name)?.split(" ") ?? []);
  const cut = new Set(cuts.flatMap((id) => nodes[Number(id)] ?? []));
  cut.delete(nodes[0]);
  const values = new Map();
  for (const [id, text = ""] of pairs.map((pair) => pair.split("_"))) {
    const [node, entry] = [nodes[Number(id)], readEntry(text)];
    if (node?.children.length && entry) values.set(node, entry);
  }
  return { values, cut };
}

/**
 * What is on the screen, as the marker takes it. A value under a cut is kept, but not shown.
 * @param {Attempt} attempt
 */
export function answersOf({ cut, values }) {
  const shown = [...values].filter(
    ([node]) => !node.isScored && !node.isBeyond && !lineTo(node).some((each) => cut.has(each)),
  );
  const written = shown.map(([node, entry]) => [`[${pathOf(node)}]`, writeEntry(entry)]);
  const pruned = [...cut].filter((node) => !node.isBeyond).map(pathOf);
  return { pruned, values: Object.fromEntries(written) };
}

/** @param {Attempt} attempt */
export function writeAttempt({ cut, values }) {
  const fields = [
    ["cut", [...cut].map(({ id }) => id).join(" ")],
    ["values", [...values].map(([{ id }, entry]) => `${id}_${writeEntry(entry)}`).join(" ")],
  ];
  return new URLSearchParams(fields.filter(([, text]) => text));
}
