// Writes a tree back as JSON, in the shortest form that keeps all that it says.

import { exactly } from "../shell/numbers.js";

/**
 * @import { Player, Value } from "../answers.d.ts"
 * @import { TreeNode } from "./model.js"
 */

/**
 * @param {TreeNode} node
 * @param {Player | undefined} implied The player that the node has if it names none.
 * @returns {string}
 */
export function writeTree(node, implied) {
  const { name, probability, value } = node.source;
  const next = node.player === "chance" ? implied : node.player === "max" ? "min" : "max";
  const children = node.children.map((child) => writeTree(child, next));
  const fields = Object.entries({
    name: JSON.stringify(name),
    player: children.length && node.player !== implied ? `"${node.player}"` : undefined,
    probability: probability?.toString(),
    value: value === undefined ? undefined : writeValue(value),
    children: children.length ? `[${children.join(", ")}]` : undefined,
  }).filter(([, text]) => text !== undefined);
  if (fields.length === 1) return String(fields[0][1]);
  return `{${fields.map(([key, text]) => `"${key}": ${text}`).join(", ")}}`;
}

/** @param {Value} value */
function writeValue(value) {
  return typeof value === "number" ? exactly(value) : `"${value}"`;
}
