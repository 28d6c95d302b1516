// A position as SVG: the ground, the marks on its cells, and then the pieces.

import { svg } from "../../shell/dom.js";
import { drawGround, outline, rectangle } from "./ground.js";
import { boxAround, Layout } from "./layout.js";
import { circle, drawPiece, pieceOf, toneOf } from "./pieces.js";

/**
 * @import { BoardAnswer } from "../../answers.d.ts"
 * @import { Box, Label, Spot } from "./layout.js"
 * @import { Piece } from "./pieces.js"
 */

const FONT_PX = 20;
const TALLEST_STACK = 5;
const MOST_SEEDS = 30;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/**
 * @param {Layout} layout
 * @param {Record<string, string[]>} marks The cells that have each, from the back to the front.
 */
export function drawPosition(layout, marks) {
  const { board } = layout;
  const marked = Object.entries(marks).flatMap(([mark, names]) =>
    layout.spotsOf(names).map((spot) => {
      const d = mark === "target" ? circle(spot.x, spot.y, 0.12) : outline(board.look, spot);
      return svg("path", { class: `mark ${mark}`, d });
    }),
  );
  const pieces = [...layout.spots.values()].flatMap((spot) => contents(board, spot));
  const [ground, isTarget] = [
    drawGround(layout),
    (/** @type {Element} */ m) => m.matches(".target"),
  ];
  return svg(
    "g",
    { class: `look ${board.look}${layout.spots.size > 9 ? " fine" : ""}` },
    ...ground.slice(0, -1),
    ...marked.filter((mark) => !isTarget(mark)),
    ...ground.slice(-1),
    ...pieces,
    ...marked.filter(isTarget),
    ...(board.look === "hexagons" ? [] : ownedRegions(layout)),
  );
}

/**
 * A small board in a square of 1 by 1 around (0, 0), for a node of a search.
 * @param {BoardAnswer} board
 */
export function sketch(board) {
  const layout = new Layout(board);
  const { width, height } = layout;
  const transform = `scale(${1 / Math.max(width, height)}) translate(${-width / 2} ${-height / 2})`;
  return svg("g", { class: "sketch", transform }, drawPosition(layout, { last: board.last_move }));
}

/**
 * Browsers misplace text of a tiny size, so it is drawn large and then scaled.
 * @param {Label} label
 * @param {number} size
 * @param {string} kind Its class.
 */
export function drawText({ x, y, text }, size, kind) {
  const transform = `translate(${x} ${y}) scale(${size / FONT_PX})`;
  return svg("text", { class: kind, transform, "font-size": FONT_PX }, text);
}

/**
 * An arrow through these places, if there are two or more.
 * @param {Box[]} places
 */
export function drawArrow(places) {
  if (places.length < 2) return [];
  const [from, { x, y }] = places.slice(-2);
  const angle = Math.atan2(y - from.y, x - from.x);
  const neck = [x - 0.3 * Math.cos(angle), y - 0.3 * Math.sin(angle)];
  const points = [...places.slice(0, -1).map((place) => [place.x, place.y]), neck].join(" ");
  const transform = `translate(${x} ${y}) rotate(${(angle * 180) / Math.PI})`;
  const head = svg("path", { d: "M0 0l-.38 -.22v.44z", transform });
  return [svg("g", { class: "arrow" }, svg("polyline", { points }), head)];
}

/**
 * @param {BoardAnswer} board
 * @param {Spot} spot
 * @returns {SVGElement[]}
 */
function contents(board, spot) {
  const { side, piece, count = 1 } = spot.cell;
  if (board.look === "pits") return seeds(spot);
  if (!side || count === 0) return [];
  const isStacked = board.look === "triangles";
  const drawn = pieceOf(side, piece ?? (isStacked ? "man" : undefined), board);
  const shown = isStacked ? Math.min(count, TALLEST_STACK) : 1;
  const rows = Array.from({ length: shown }, (_, index) =>
    isStacked ? spot.y + (spot.isHigh ? -1 : 1) * ((spot.height - 1) / 2 - index) : spot.y,
  );
  const size = { triangles: 1.26, hexagons: 0.92, lines: 0.86 }[board.look] ?? 1;
  const top = { x: spot.x, y: rows[shown - 1], text: String(count) };
  return [
    ...rows.map((y) => placed(drawn, spot.x, y, size)),
    ...(count > shown ? [drawText(top, 0.45, `count ${drawn.tone}`)] : []),
  ];
}

/**
 * A pit's seeds lie as a sunflower's do, above their number.
 * @param {Spot} spot
 */
function seeds({ x, y, height, cell: { count = 0 } }) {
  const shown = Math.min(count, MOST_SEEDS);
  const spread = Math.min(0.105, 0.27 / Math.sqrt(shown));
  const stretch = shown > 8 ? Math.max(1, height - 0.9) : 1;
  const heap = Array.from({ length: shown }, (_, index) => {
    const [far, angle] = [shown > 1 ? spread * Math.sqrt(index + 0.5) : 0, index * GOLDEN_ANGLE];
    const [cx, cy] = [x + far * Math.cos(angle), y - 0.17 + stretch * far * Math.sin(angle)];
    return svg("circle", { class: "seed", cx, cy, r: 0.075 });
  });
  return [...heap, drawText({ x, y: y + height / 2 - 0.32, text: String(count) }, 0.3, "count")];
}

/**
 * A region that a side has taken lies under one large piece.
 * @param {Layout} layout
 */
function ownedRegions(layout) {
  const { board } = layout;
  return board.regions.flatMap(({ cells, side }) => {
    if (!side) return [];
    const box = boxAround(layout.spotsOf(cells));
    const veil = svg("path", { class: `veil ${toneOf(side, board)}`, d: rectangle(box, 0.04) });
    const size = Math.min(box.width, box.height);
    return [veil, placed(pieceOf(side, undefined, board), box.x, box.y, size)];
  });
}

/**
 * @param {Piece} piece
 * @param {number} x
 * @param {number} y
 * @param {number} size
 */
function placed(piece, x, y, size) {
  const drawn = drawPiece(piece, "g");
  drawn.setAttribute(
    "transform",
    `translate(${x - size / 2} ${y - size / 2}) scale(${size / 100})`,
  );
  return drawn;
}
