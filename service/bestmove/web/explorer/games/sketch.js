// A position as a small picture, for the nodes of a search.

import { svg } from "../shell/dom.js";
import { lookOf, squaresOf } from "./cells.js";
import { drawPiece } from "./pieces.js";

/** @import { BoardAnswer } from "../answers.d.ts" */

/**
 * The board, in a square of 1 by 1 around (0, 0), with its last move marked.
 * @param {BoardAnswer} board
 */
export function sketch(board) {
  const rows = squaresOf(board);
  const [width, height] = [rows[0].length, rows.length];
  /** @type {Record<string, string>} */
  const paths = { ground: `M0 0h${width}v${height}H0z`, odd: "", moved: "", rules: "" };
  const pieces = rows.flatMap((row, y) =>
    row.flatMap(({ name, pieces: [piece] }, x) => {
      const square = `M${x} ${y}h1v1h-1z`;
      if ((x + y) % 2) paths.odd += square;
      if (board.last_move.includes(name)) paths.moved += square;
      if (!piece) return [];
      return svg("g", { transform: `translate(${x} ${y}) scale(0.01)` }, drawPiece(piece, "g"));
    }),
  );
  for (let x = 1; x < width; x++) paths.rules += `M${x} 0v${height}`;
  for (let y = 1; y < height; y++) paths.rules += `M0 ${y}h${width}`;
  const transform = `scale(${1 / Math.max(width, height)}) translate(${-width / 2} ${-height / 2})`;
  const squares = Object.entries(paths).map(([part, d]) => svg("path", { class: part, d }));
  return svg("g", { class: `sketch ${lookOf(board)}`, transform }, ...squares, ...pieces);
}
