// Writes a leaf's new value into the text of its tree.

import { exactly, readValue } from "../shell/numbers.js";

/**
 * @import { Player, Value } from "../answers.d.ts"
 * @import { Tree, TreeNode } from "./model.js"
 */

const COMMENT_OR_WORD = /(?:#|\/\/).*|[^\s,;:=|"'()[\]{}#]+/g;

/**
 * The text with that one number changed, where it is certain which number that is.
 * @param {string} text
 * @param {Tree} tree What the server read in the text.
 * @param {TreeNode} leaf
 * @param {Value} value
 */
export function editInPlace(text, { nodes }, leaf, value) {
  const words = [...text.matchAll(COMMENT_OR_WORD)];
  const numbers = words.filter(([word]) => readValue(word) !== null);
  const valued = nodes.filter(({ source }) => source.value !== undefined);
  const isInOrder =
    numbers.length === valued.length &&
    valued.every(
      ({ children, source }, i) => !children.length && readValue(numbers[i][0]) === source.value,
    );
  // A map names a node twice, and may define its nodes in any order.
  const names = nodes.flatMap(({ source }) => source.name?.match(COMMENT_OR_WORD) ?? []);
  const nameWords = new Set(names);
  const isMap = words.filter(([word]) => nameWords.has(word)).length > names.length;
  if (!isInOrder || isMap || typeof value !== "number") return null;
  const { 0: old, index } = numbers[valued.indexOf(leaf)];
  return text.slice(0, index) + exactly(value) + text.slice(index + old.length);
}

/**
 * The tree as JSON, in the shortest form that keeps all that it says.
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
