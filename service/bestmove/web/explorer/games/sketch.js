// A position as a small picture, for the nodes of a search.

import { svg } from "../shell/dom.js";
import { drawPiece } from "./pieces.js";

/** @import { Cell, Design } from "./designs.js" */

/**
 * The board, in a square of 1 by 1 around (0, 0).
 * @param {Design} design
 * @param {string} position
 * @param {string | undefined} move The one that led here, which is marked.
 */
export function sketch(design, position, move) {
  const rows = squaresOf(design, position);
  const [width, height] = [rows[0].length, rows.length];
  const moved = move ? design.path(move) : [];
  /** @type {Record<string, string>} */
  const paths = { ground: `M0 0h${width}v${height}H0z`, odd: "", moved: "", rules: "" };
  const pieces = rows.flatMap((row, y) =>
    row.flatMap(({ name, pieces: [piece] }, x) => {
      const square = `M${x} ${y}h1v1h-1z`;
      if ((x + y) % 2) paths.odd += square;
      if (moved.includes(name)) paths.moved += square;
      if (!piece) return [];
      return svg("g", { transform: `translate(${x} ${y}) scale(0.01)` }, drawPiece(piece, "g"));
    }),
  );
  for (let x = 1; x < width; x++) paths.rules += `M${x} 0v${height}`;
  for (let y = 1; y < height; y++) paths.rules += `M0 ${y}h${width}`;
  const transform = `scale(${1 / Math.max(width, height)}) translate(${-width / 2} ${-height / 2})`;
  const squares = Object.entries(paths).map(([part, d]) => svg("path", { class: part, d }));
  return svg("g", { class: `sketch ${design.look}`, transform }, ...squares, ...pieces);
}

/**
 * A cell for each square. In a column, only the top piece's square has the column's name.
 * @param {Design} design
 * @param {string} position
 * @returns {Cell[][]}
 */
function squaresOf(design, position) {
  const rows = design.read(position);
  if (design.names !== "columns") return rows;
  return rows[0][0].pieces.map((_, y) =>
    rows[0].map(({ name, label, pieces }) => {
      const top = pieces.findIndex(({ tone }) => tone !== "empty");
      return { name: y === top ? name : "", label, pieces: [pieces[y]] };
    }),
  );
}
