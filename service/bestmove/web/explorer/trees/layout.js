// Where a tree's nodes stand from left to right.

import { clamp } from "../shell/numbers.js";
import { lineTo } from "./model.js";

/**
 * @import { Tree, TreeNode } from "./model.js"
 *
 * @typedef {object} Layout Distances are in leaf widths.
 * @property {Map<TreeNode, number>} columns Of the nodes that are shown.
 * @property {number} width
 * @property {number} opening How much of the width is in view at first.
 * @property {number[]} room For each level, the least distance between two of its nodes.
 */

const FAMILY_GAP = 0.25;
const ROW_IN_VIEW = 5;

/**
 * The whole tree: leaves in a row, and parents centred above.
 * @param {Tree} tree
 * @returns {Layout}
 */
export function spread({ nodes, levels }) {
  const at = nodes.map(() => 0);
  let width = 0;
  for (const node of nodes) {
    const previous = nodes[node.id - 1];
    const startsFamily = previous && previous !== node.parent && previous.parent !== node.parent;
    if (startsFamily) width += FAMILY_GAP;
    if (node.children.length === 0) at[node.id] = width++ + 0.5;
  }
  for (const { id, children } of nodes.toReversed()) {
    if (children.length) at[id] = (at[children[0].id] + at[children[children.length - 1].id]) / 2;
  }
  const room = levels.map((row) =>
    row.slice(1).reduce((least, { id }, i) => Math.min(least, at[id] - at[row[i].id]), Infinity),
  );
  return {
    columns: new Map(nodes.map((node) => [node, at[node.id]])),
    width,
    opening: width,
    room,
  };
}

/**
 * Only the line to `focus`, and the children of each node on it. A long row slides, to keep the
 * line near the middle.
 * @param {Tree} tree
 * @param {TreeNode} focus
 * @returns {Layout}
 */
export function fold({ root, nodes, levels }, focus) {
  const longest = nodes.reduce((most, node) => Math.max(most, node.children.length), ROW_IN_VIEW);
  const width = 2 * longest - ROW_IN_VIEW;
  const line = [root, ...lineTo(focus)];
  const columns = new Map([[root, width / 2]]);
  for (const { children, level } of line) {
    const reach = (Math.min(children.length, ROW_IN_VIEW) - 1) / 2;
    const middle = clamp(line[level + 1]?.index ?? 0, reach, children.length - 1 - reach);
    for (const child of children) columns.set(child, width / 2 + child.index - middle);
  }
  return { columns, width, opening: ROW_IN_VIEW, room: levels.map(() => 1) };
}
