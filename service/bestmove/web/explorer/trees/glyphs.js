// How one node is drawn: its shape and value, and the labels around it.

import { setAttributes, svg } from "../shell/dom.js";
import { clamp, showValue } from "../shell/numbers.js";
import { pathOf, titleOf } from "./model.js";

/**
 * @import { Value } from "../answers.d.ts"
 * @import { TreeNode } from "./model.js"
 *
 * @typedef {object} Look What a mode wants shown of a node.
 * @property {string} text Inside the node.
 * @property {"waiting" | "open" | "done" | "pruned" | "beyond"} state
 * @property {"waiting" | "seen" | "active" | "best" | "pruned"} edge The branch from its parent.
 * @property {boolean} isCut Whether that branch is crossed out.
 * @property {[Value, Value]} [window] α and β.
 *
 * @typedef {object} Spot Where a node is on the screen.
 * @property {number} x
 * @property {number} y
 * @property {number} scale
 * @property {number} room Pixels to its nearest neighbour.
 */

const FONT_PX = 17;
const SMALLEST_LABEL = 0.85;
const DIGIT_PX = 9.8;
const LABEL_LETTER_PX = 7.5;
const WINDOW_PX = 34;

/** Outlines around (0, 0), with the width that text may take and how far down it sits. */
const SHAPES = {
  max: { d: "M-7 -22h14l22 41h-58z", width: 58, inside: 40, textY: 6 },
  min: { d: "M-7 22h14l22 -41h-58z", width: 58, inside: 40, textY: -5 },
  chance: { d: "M-23 0a23 23 0 1 0 46 0a23 23 0 1 0 -46 0z", width: 50, inside: 41, textY: 0 },
  leaf: { d: "M-15 -16h30v32h-30z", width: 31, inside: 26, textY: 0 },
};

/** @param {TreeNode} node */
function kindOf(node) {
  return node.children.length ? node.player : "leaf";
}

/**
 * The width that a node needs at scale 1.
 * @param {TreeNode} node
 */
export function widthOf(node) {
  return SHAPES[kindOf(node)].width + 3;
}

/** @param {TreeNode} node */
export function makeGlyph(node) {
  const identity = { "data-id": node.id, "data-path": pathOf(node).join("."), role: "button" };
  const outlines = ["ring", "halo", "body"].map((part) => svg("path", { class: part }));
  return svg("g", identity, ...outlines, svg("text"));
}

/**
 * @param {SVGGElement} glyph
 * @param {TreeNode} node
 * @param {Look} look
 * @param {Spot} spot
 * @param {boolean} isCurrent
 */
export function updateGlyph(glyph, node, look, { x, y, scale, room }, isCurrent) {
  const [ring, halo, body, text] = glyph.children;
  const kind = kindOf(node);
  const shape = kind === "leaf" ? leafShape(look.text, room / scale) : SHAPES[kind];
  setAttributes(glyph, {
    class: `node ${kind} ${look.state}`,
    transform: `translate(${x} ${y}) scale(${scale})`,
    "aria-label": describe(node, look),
    "aria-current": isCurrent ? "step" : null,
  });
  for (const outline of [ring, halo, body]) outline.setAttribute("d", shape.d);
  const fitting = shape.inside / (Math.max(look.text.length, 1) * DIGIT_PX);
  setAttributes(text, { y: shape.textY, "font-size": FONT_PX * Math.min(1, fitting) });
  text.textContent = look.text;
}

/**
 * A leaf's box grows with its text, as far as its neighbours allow.
 * @param {string} text
 * @param {number} room
 */
function leafShape(text, room) {
  const width = Math.max(30, Math.min(text.length * DIGIT_PX + 8, room - 4));
  return { d: `M${-width / 2} -16h${width}v32h${-width}z`, inside: width - 6, textY: 0 };
}

/**
 * @param {TreeNode} node
 * @param {Look} look
 */
function describe(node, { text, state, window }) {
  const unseen = { pruned: "pruned", beyond: "below the depth limit" };
  const parts = [titleOf(node), text, window && windowLines(window).join(", ")];
  return [...parts, state === "pruned" || state === "beyond" ? unseen[state] : ""]
    .filter(Boolean)
    .join(", ");
}

/** @param {[Value, Value]} window */
function windowLines([alpha, beta]) {
  return [`α ${showValue(alpha)}`, `β ${showValue(beta)}`];
}

/**
 * The node's name at its left (a leaf's goes under it), and α and β at its right.
 * @param {TreeNode} node
 * @param {Look} look
 * @param {Spot} spot
 * @param {boolean} isCurrent
 * @param {number} rightEdge Labels that would cross it change sides.
 */
export function labelsFor(node, look, { x, y, scale, room }, isCurrent, rightEdge) {
  const size = Math.max(scale, SMALLEST_LABEL);
  const beside = (widthOf(node) / 2 + (isCurrent ? 7 : 1)) * scale;
  // Beside a MAX node, the free space is higher up.
  const lift = node.player === "max" ? 9 * scale : 0;
  /** @type {(dx: number, dy: number, kind: string, text: string) => SVGTextElement} */
  const label = (dx, dy, kind, text) =>
    svg("text", { x: x + dx, y: y + dy, class: kind, "font-size": 13.5 * size }, text);
  const labels = [];
  const { name } = node.source;
  if (name) {
    const isLeaf = node.children.length === 0;
    const free = Math.min(isLeaf ? room : room / 2 - beside, 200);
    const text = shorten(name, Math.floor(free / (LABEL_LETTER_PX * size)));
    labels.push(
      isLeaf ? label(0, 28 * scale, "name", text) : label(-beside, -lift, "name left", text),
    );
  }
  if (look.window && (look.state === "open" || room >= 2 * beside + WINDOW_PX * size)) {
    const side = x + beside + WINDOW_PX * size > rightEdge ? "left" : "right";
    const dx = side === "left" ? -beside : beside;
    const lines = windowLines(look.window);
    const width = Math.max(...lines.map((line) => line.length)) * LABEL_LETTER_PX * size;
    const patch = { x: x + dx - (dx < 0 ? width : 0), y: y - lift - 14 * size, height: 29 * size };
    labels.push(svg("rect", { ...patch, width, rx: 4 }));
    lines.forEach((line, i) => {
      labels.push(label(dx, (i * 15 - 7) * size - lift, `window ${side} ${look.state}`, line));
    });
  }
  return labels;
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
  const size = 13 * Math.max(scale, SMALLEST_LABEL);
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
