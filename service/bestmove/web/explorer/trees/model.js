// The server's tree, as linked nodes.

/**
 * @import { NodeObject, Player } from "../answers.d.ts"
 *
 * @typedef {object} TreeNode
 * @property {number} id Its place in `Tree.nodes`.
 * @property {NodeObject} source
 * @property {Player} player
 * @property {TreeNode | null} parent
 * @property {number} index Among its siblings.
 * @property {TreeNode[]} children
 * @property {number} level
 * @property {() => SVGGElement} [sketch] Draws its board, in a game's tree.
 * @property {boolean} isScored A leaf, or a node at the depth limit.
 * @property {boolean} isBeyond Below the depth limit.
 */

const LONGEST_PATH_SHOWN = 12;

export class Tree {
  /**
   * Parents before children, and left before right.
   * @type {TreeNode[]}
   */
  nodes = [];
  /** @type {TreeNode[][]} */
  levels = [];

  /**
   * @param {NodeObject} root
   * @param {number} depthLimit
   */
  constructor(root, depthLimit) {
    this.depthLimit = depthLimit;
    this.root = this.#add(root, null, 0);
    this.hasChance = this.nodes.some(({ player }) => player === "chance");
    /** Equal for trees that differ only in their values and names. */
    this.shape = this.nodes.map((node) => node.children.length).join();
  }

  /**
   * Whether this is the other tree, with at most one value changed.
   * @param {Tree} other
   */
  isEditOf(other) {
    const differs = (/** @type {TreeNode} */ { id, source }) =>
      source.value !== other.nodes[id].source.value;
    return this.shape === other.shape && this.nodes.filter(differs).length <= 1;
  }

  /** @param {number[]} path */
  at(path) {
    return path.reduce((node, index) => node.children[index], this.root);
  }

  /**
   * @param {NodeObject} source
   * @param {TreeNode | null} parent
   * @param {number} index
   * @returns {TreeNode}
   */
  #add(source, parent, index) {
    const level = parent ? parent.level + 1 : 0;
    /** @type {TreeNode} */
    const node = {
      id: this.nodes.length,
      source,
      player: source.player ?? "max",
      parent,
      index,
      children: [],
      level,
      isScored: !source.children || level === this.depthLimit,
      isBeyond: level > this.depthLimit,
    };
    this.nodes.push(node);
    this.levels[level] ??= [];
    this.levels[level].push(node);
    node.children = (source.children ?? []).map((child, i) => this.#add(child, node, i));
    return node;
  }
}

/**
 * The nodes from below the root down to `node`.
 * @param {TreeNode} node
 */
export function lineTo(node) {
  const line = [];
  for (let each = node; each.parent; each = each.parent) line.push(each);
  return line.reverse();
}

/** @param {TreeNode} node */
export function pathOf(node) {
  return lineTo(node).map((each) => each.index);
}

/**
 * A node as the server's sentences call it, such as "MIN [0, 1]" or "Leaf D".
 * @param {TreeNode} node
 */
export function titleOf(node) {
  const player = node.player === "chance" ? "Chance" : node.player.toUpperCase();
  return `${node.isScored ? "Leaf" : player} ${node.source.name || placeOf(node)}`;
}

/** @param {TreeNode} node */
function placeOf(node) {
  if (node.level === 0) return "at the root";
  return node.level > LONGEST_PATH_SHOWN
    ? `at level ${node.level}`
    : `[${pathOf(node).join(", ")}]`;
}
