// How one node is drawn: its shape and value, and the labels around it.

import { setAttributes, svg } from "../shell/dom.js";
import { showValue } from "../shell/numbers.js";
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
const DIGIT_PX = 9.8;
const LABEL_LETTER_PX = 7.5;
const ROOM_FOR_WINDOW = 96;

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
  return svg("g", identity, svg("circle", { r: 33, class: "halo" }), svg("path"), svg("text"));
}

/**
 * @param {SVGGElement} glyph
 * @param {TreeNode} node
 * @param {Look} look
 * @param {Spot} spot
 * @param {boolean} isCurrent
 */
export function updateGlyph(glyph, node, look, { x, y, scale, room }, isCurrent) {
  const [halo, outline, text] = glyph.children;
  const kind = kindOf(node);
  const shape = kind === "leaf" ? leafShape(look.text, room / scale) : SHAPES[kind];
  setAttributes(glyph, {
    class: `node ${kind} ${look.state}`,
    transform: `translate(${x} ${y}) scale(${scale})`,
    "aria-label": describe(node, look),
    "aria-current": isCurrent ? "step" : null,
  });
  setAttributes(halo, { r: shape.width / 2 + 9 });
  setAttributes(outline, { d: shape.d });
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
  return { d: `M${-width / 2} -16h${width}v32h${-width}z`, width, inside: width - 6, textY: 0 };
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
 * @param {number} rightEdge Labels that would cross it change sides.
 */
export function labelsFor(node, look, { x, y, scale, room }, rightEdge) {
  const size = Math.max(scale, 0.85);
  const beside = (widthOf(node) / 2 + 1) * scale;
  /** @type {(dx: number, dy: number, kind: string, text: string) => SVGTextElement} */
  const label = (dx, dy, kind, text) =>
    svg("text", { x: x + dx, y: y + dy, class: kind, "font-size": 13.5 * size }, text);
  const labels = [];
  const { name } = node.source;
  if (name) {
    const isLeaf = node.children.length === 0;
    const free = Math.min(isLeaf ? room : room / 2 - beside, 200);
    const text = shorten(name, Math.floor(free / (LABEL_LETTER_PX * size)));
    labels.push(isLeaf ? label(0, 28 * scale, "name", text) : label(-beside, 0, "name left", text));
  }
  if (look.window && (look.state === "open" || room >= ROOM_FOR_WINDOW * size)) {
    const side = x + beside + 36 * size > rightEdge ? "left" : "right";
    const dx = side === "left" ? -beside : beside;
    windowLines(look.window).forEach((line, i) => {
      labels.push(label(dx, (i * 15 - 8) * size, `window ${side} ${look.state}`, line));
    });
  }
  return labels;
}

/**
 * What is written on the branch to a node: a probability, or the number of a move at the root.
 * @param {TreeNode} node
 */
export function branchText(node) {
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
