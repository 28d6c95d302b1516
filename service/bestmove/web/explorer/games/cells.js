// The service's board, as rows of cells to draw.

import { pieceOf } from "./pieces.js";

/**
 * @import { BoardAnswer } from "../answers.d.ts"
 * @import { Piece } from "./pieces.js"
 *
 * @typedef {object} Cell
 * @property {string} name Empty where the board has no cell.
 * @property {string} label What a screen reader says.
 * @property {Piece[]} pieces One at most, but for a rack's column.
 * @property {string[]} [squares] In a column: the name of each piece's own cell.
 */

/** From the plainest. */
export const LOOKS = ["paper", "rack", "baize", "chequered"];

/** @type {Cell} */
const NO_CELL = { name: "", label: "", pieces: [] };
/** @type {Piece} */
const HOLE = { shape: "disc", tone: "empty", name: "" };

/**
 * The board, if it is a grid. The page shows any other as text.
 * @param {BoardAnswer | null | undefined} board
 */
export function ifGrid(board) {
  return board && LOOKS.includes(board.look) ? board : undefined;
}

/**
 * The rows, from the top.
 * @param {BoardAnswer} board
 * @returns {Cell[][]}
 */
export function squaresOf(board) {
  const cells = Object.entries(board.cells);
  const width = Math.max(...cells.map(([, { x }]) => x)) + 1;
  const height = Math.max(...cells.map(([, { y }]) => y)) + 1;
  /** @type {Cell[][]} */
  const rows = Array.from({ length: height }, () => Array(width).fill(NO_CELL));
  for (const [name, { x, y, side, piece }] of cells) {
    const drawn = side ? [pieceOf(side, piece, board)] : [];
    const label = `${name}, ${drawn[0]?.name ?? "empty"}`;
    rows[y][x] = { name, label, pieces: board.look === "rack" && !drawn[0] ? [HOLE] : drawn };
  }
  return rows;
}

/**
 * What the reader selects: squares, or in a rack one row of whole columns.
 * @param {BoardAnswer} board
 * @returns {Cell[][]}
 */
export function targetsOf(board) {
  const rows = squaresOf(board);
  if (board.look !== "rack") return rows;
  const columns = rows[0].map((_, x) => {
    const pieces = rows.map((row) => row[x].pieces[0] ?? HOLE);
    const stones = pieces.flatMap(({ name }) => name || []).reverse();
    const label = `Column ${x + 1}, ${stones.length ? `${stones.join(" ")} from the bottom` : "empty"}`;
    return { name: String(x + 1), label, pieces, squares: rows.map((row) => row[x].name) };
  });
  return [columns];
}

/**
 * The target that holds each of these cells.
 * @param {BoardAnswer} board
 * @param {string[]} cells
 */
export function targetNames({ look, cells: all }, cells) {
  return look === "rack" ? cells.map((name) => String(all[name].x + 1)) : cells;
}

/**
 * The class that boards.css styles. Paper with many cells has fainter lines.
 * @param {BoardAnswer} board
 */
export function lookOf({ look, cells }) {
  return look === "paper" && Object.keys(cells).length > 9 ? "squared" : look;
}

/**
 * The side whose pieces start nearer the top, if there is one. It sees the board upside down.
 * @param {BoardAnswer} start
 */
export function sideAtTop({ cells, sides }) {
  const meanRow = (/** @type {string} */ side) => {
    const own = Object.values(cells).filter((cell) => cell.side === side);
    return own.reduce((sum, { y }) => sum + y, 0) / own.length;
  };
  const names = Object.keys(sides);
  return names.find((side, index) => meanRow(side) < meanRow(names[1 - index]));
}
