// What is written around the nodes and on the branches.

import { svg } from "../shell/dom.js";
import { clamp, showValue } from "../shell/numbers.js";
import { widthOf, windowLines } from "./glyphs.js";

/**
 * @import { Look, Spot } from "./glyphs.js"
 * @import { TreeNode } from "./model.js"
 */

const LABEL_PX = 13.5;
const SMALLEST_LABEL = 0.85;
const LABEL_LETTER_PX = 7.5;
const WINDOW_PX = 34;

/**
 * A node's name at its left, or a leaf's under it, shortened to the room that there is.
 * @param {TreeNode} node
 * @param {Spot} spot
 */
export function nameLabel(node, spot) {
  const { name } = node.source;
  if (!name) return [];
  const { x, y, scale, room } = spot;
  const { size, beside, middle } = margins(node, spot);
  const isLeaf = node.children.length === 0;
  const between = room - 2 * beside - WINDOW_PX * size;
  const free = isLeaf ? Math.min(room, 2 * x) : Math.min(between, x - beside);
  const text = shorten(name, Math.floor(free / (LABEL_LETTER_PX * size)));
  const place = isLeaf
    ? { x, y: y + 28 * scale, class: "name" }
    : { x: x - beside, y: middle, class: "name left" };
  return [svg("text", { ...place, "font-size": LABEL_PX * size }, text)];
}

/**
 * α and β at a node's right, on a patch that dims the branches behind them.
 * @param {TreeNode} node
 * @param {Look} look
 * @param {Spot} spot
 * @param {number} rightEdge A label that would cross it goes to the left instead.
 */
export function windowLabel(node, { window, state }, spot, rightEdge) {
  const { size, beside, middle } = margins(node, spot);
  const hasRoom = spot.room >= 2 * beside + WINDOW_PX * size;
  if (!window || !(hasRoom || state === "open")) return [];
  const lines = windowLines(window);
  const width = Math.max(...lines.map((line) => line.length)) * LABEL_LETTER_PX * size;
  const x = spot.x + beside + width > rightEdge ? spot.x - beside - width : spot.x + beside;
  const style = { x, class: `window ${state}`, "font-size": LABEL_PX * size };
  return [
    svg("rect", { x, y: middle - 14 * size, width, height: 29 * size, rx: 4 }),
    ...lines.map((line, i) => svg("text", { ...style, y: middle + (i * 15 - 7) * size }, line)),
  ];
}

/**
 * The scale of a node's labels, their distance from its centre, and their height on the screen.
 * @param {TreeNode} node
 * @param {Spot} spot
 */
function margins(node, { y, scale, isCurrent }) {
  return {
    size: Math.max(scale, SMALLEST_LABEL),
    beside: (widthOf(node) / 2 + (isCurrent ? 7 : 1)) * scale,
    // Beside a MAX node, the free space is higher up.
    middle: node.player === "max" ? y - 9 * scale : y,
  };
}

/**
 * The path of the mark on a branch that is cut.
 * @param {number} x
 * @param {number} y
 * @param {number} scale
 */
export function cross(x, y, scale) {
  const size = 11 * clamp(scale, 0.3, 1.3);
  return `M${x - size / 2} ${y - size / 2}l${size} ${size}m0 ${-size}l${-size} ${size}`;
}

/**
 * What is written on the branch to a node, on a patch that hides the branch.
 * @param {TreeNode} node
 * @param {{x: number, y: number}} place
 * @param {number} scale
 */
export function branchLabel(node, { x, y }, scale) {
  const text = branchText(node);
  if (!text) return [];
  const size = LABEL_PX * Math.max(scale, SMALLEST_LABEL);
  return [
    svg("ellipse", { cx: x, cy: y, rx: size * (0.45 + 0.3 * text.length), ry: size * 0.75 }),
    svg("text", { x, y, class: "branch", "font-size": size }, text),
  ];
}

/**
 * A probability, as a fraction if it is a simple one; or the number of a move at the root.
 * @param {TreeNode} node
 */
function branchText(node) {
  const { probability, name } = node.source;
  if (probability === undefined) return node.level === 1 && !name ? String(node.index) : "";
  for (let whole = 2; whole <= 36; whole++) {
    const parts = Math.round(probability * whole);
    if (parts % whole && Math.abs(parts / whole - probability) < 1e-9) return `${parts}/${whole}`;
  }
  return showValue(probability);
}

/**
 * @param {string} text
 * @param {number} letters
 */
function shorten(text, letters) {
  const all = [...text];
  return all.length <= Math.max(letters, 2)
    ? text
    : `${all.slice(0, Math.max(letters - 1, 1)).join("")}…`;
}
