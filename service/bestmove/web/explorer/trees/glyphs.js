// How one node is drawn: its shape, its value, and what a screen reader says of it.

import { setAttributes, svg } from "../shell/dom.js";
import { showValue } from "../shell/numbers.js";
import { pathOf, titleOf } from "./model.js";
import { sizeOf } from "./ruler.js";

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
 * @property {boolean} isCurrent
 */

const FONT_PX = 17;

/** Outlines around (0, 0), with the width that text may take and how far down it sits. */
const SHAPES = {
  max: { d: "M-7 -22h14l22 41h-58z", width: 58, inside: 40, textY: 6 },
  min: { d: "M-7 22h14l22 -41h-58z", width: 58, inside: 40, textY: -5 },
  chance: { d: "M-23 0a23 23 0 1 0 46 0a23 23 0 1 0 -46 0z", width: 50, inside: 41, textY: 0 },
  leaf: { d: "M-15 -16h30v32h-30z", width: 31, inside: 26, textY: 0 },
};

/** A card holds a board and a caption. It points up for MAX and down for MIN. */
const CARD = {
  width: 56,
  height: 72,
  board: { side: 48, y: -7 },
  outlines: {
    max: "M-28 -33l28 -5l28 5v66h-56z",
    min: "M-28 33l28 5l28 -5v-67h-56z",
    chance: "M-28 -34h56v67h-56z",
    leaf: "M-28 -34h56v67h-56z",
  },
  inside: 52,
  textY: 25,
  fontPx: 13,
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
  return (node.sketch ? CARD : SHAPES[kindOf(node)]).width + 3;
}

/** @param {TreeNode} node */
export function heightOf(node) {
  return node.sketch ? CARD.height : node.children.length ? 44 : 32;
}

/** @param {TreeNode} node */
export function makeGlyph(node) {
  const identity = { "data-id": node.id, "data-path": pathOf(node).join("."), role: "button" };
  const outlines = ["ring", "halo", "body"].map((part) => svg("path", { class: part }));
  const transform = `translate(0 ${CARD.board.y}) scale(${CARD.board.side})`;
  const board = node.sketch ? [svg("g", { transform }, node.sketch())] : [];
  return svg("g", identity, ...outlines, svg("text"), svg("title"), ...board);
}

/**
 * @param {SVGGElement} glyph
 * @param {TreeNode} node
 * @param {Look} look
 * @param {Spot} spot
 */
export function updateGlyph(glyph, node, look, { x, y, scale, room, isCurrent }) {
  const [ring, halo, body, text, tooltip] = glyph.children;
  const kind = kindOf(node);
  const plain = kind === "leaf" ? leafShape(look.text, room / scale) : SHAPES[kind];
  const shape = node.sketch ? { ...CARD, d: CARD.outlines[kind] } : { ...plain, fontPx: FONT_PX };
  const move = node.sketch && node.source.name ? node.source.name + (look.text && ": ") : "";
  setAttributes(glyph, {
    class: `node ${kind} ${look.state}`,
    transform: `translate(${x} ${y}) scale(${scale})`,
    "aria-current": isCurrent ? "step" : null,
  });
  for (const outline of [ring, halo, body]) outline.setAttribute("d", shape.d);
  const fitting = shape.inside / emsOf(move + look.text);
  setAttributes(text, { y: shape.textY, "font-size": Math.min(shape.fontPx, fitting) });
  // Rewriting a text that is being pressed would lose the click.
  if (text.textContent !== move + look.text) {
    text.replaceChildren(move && svg("tspan", { class: "move" }, move), look.text);
  }
  tooltip.textContent = describe(node, look);
}

/**
 * The width of text inside a node.
 * @param {string} text
 */
function emsOf(text) {
  return sizeOf(text, ["node", ""]).width;
}

/**
 * A leaf's box grows with its text, as far as its neighbours allow.
 * @param {string} text
 * @param {number} room
 */
function leafShape(text, room) {
  const width = Math.max(30, Math.min(emsOf(text) * FONT_PX + 8, room - 4));
  return { d: `M${-width / 2} -16h${width}v32h${-width}z`, inside: width - 6, textY: 0 };
}

/**
 * @param {TreeNode} node
 * @param {Look} look
 */
function describe(node, { text, state, window }) {
  const unseen = { pruned: "pruned", beyond: "below the depth limit" };
  const parts = [
    titleOf(node),
    text,
    window && windowLines(window).join(", "),
    node.source.position,
  ];
  return [...parts, state === "pruned" || state === "beyond" ? unseen[state] : ""]
    .filter(Boolean)
    .join(", ");
}

/** @param {[Value, Value]} window */
export function windowLines([alpha, beta]) {
  return [`α ${showValue(alpha)}`, `β ${showValue(beta)}`];
}
