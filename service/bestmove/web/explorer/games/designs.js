// How each built-in game's notation is drawn. These know no rules: the server lists the moves.

/**
 * @import { Piece, Shape } from "./pieces.js"
 *
 * @typedef {object} Cell
 * @property {string} name What moves call it. Empty where no piece can stand.
 * @property {string} label What a screen reader says.
 * @property {Piece[]} pieces One at most, but for a Connect Four column.
 * @property {string[]} [squares] In a column: what the server calls the place of each piece.
 *
 * @typedef {object} Design
 * @property {string} title
 * @property {string} look The board's class in boards.css.
 * @property {Record<string, string>} sides What each side is called, the one that starts first.
 * @property {(position: string) => Cell[][]} read The rows, from the top.
 * @property {(move: string) => string[]} path The cells to select for a move, in order.
 * @property {"edges" | "columns" | "cells"} names Where the cells' names are written.
 * @property {(moves: number) => number} drawnDepth A depth whose search is small enough to follow.
 * @property {{win: string, loss: string}} [endings] Where a decisive value only holds a distance.
 * @property {(position: string) => number} [moveNumber] Where the position has one.
 * @property {string} [turnedFor] The side that sees the board upside down.
 * @property {(move: string, side: string) => Piece} [choice] Tells apart moves with one path.
 * @property {(move: string) => number} [rank] The order in which to offer those moves.
 */

const LETTERS = "abcdefghijklmnopqrstuvwxyz";
const EIGHT = [0, 1, 2, 3, 4, 5, 6, 7];
const X_AND_O = { x: "X", o: "O" };

/** @type {Record<string, Shape>} */
const CHESSMEN = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };

/**
 * @param {string} name
 * @param {Piece} [piece]
 * @returns {Cell}
 */
function cell(name, piece, holds = "empty") {
  return { name, label: `${name}, ${holds}`, pieces: piece ? [piece] : [] };
}

/**
 * A game where a stone is put on a cell, and a1 is at the top left.
 * @param {string} title
 * @param {string} look
 * @param {Record<string, string>} sides
 * @param {Record<string, Piece>} stones
 * @param {(position: string) => string[]} rowsOf
 * @returns {Design}
 */
function placing(title, look, sides, stones, rowsOf) {
  const read = (/** @type {string} */ position) =>
    rowsOf(position.toLowerCase()).map((marks, row) =>
      [...marks].map((mark, column) => {
        return cell(LETTERS[column] + (row + 1), stones[mark], sides[mark]);
      }),
    );
  const path = (/** @type {string} */ move) => (move === "pass" ? [] : [move]);
  return { title, look, sides, read, names: "edges", path, drawnDepth: toTheEndIfNear };
}

/** @param {number} emptyCells */
function toTheEndIfNear(emptyCells) {
  if (emptyCells <= 5) return emptyCells;
  return emptyCells <= 36 ? 2 : 1;
}

/** @type {Record<string, Piece>} */
const PENCIL = { x: { shape: "cross", tone: "first" }, o: { shape: "nought", tone: "second" } };
/** @type {Record<string, Piece>} */
const DISCS = { x: { shape: "disc", tone: "dark" }, o: { shape: "disc", tone: "light" } };
/** @type {Record<string, Piece>} */
const COUNTERS = {
  X: { shape: "crossed", tone: "first" },
  O: { shape: "ringed", tone: "second" },
  ".": { shape: "disc", tone: "empty" },
};

/**
 * One row, whose cells are whole columns.
 * @param {string} position
 */
function readColumns(position) {
  const rows = slashed(position);
  const columns = [...rows[0]].map((_, column) => {
    const marks = rows.map((row) => row[column]);
    const stones = marks.filter((mark) => mark !== ".").reverse();
    const holds = stones.length ? `${stones.join(" ")} from the bottom` : "empty";
    const name = String(column + 1);
    const pieces = marks.map((mark) => COUNTERS[mark]);
    const squares = marks.map((_, row) => LETTERS[column] + (row + 1));
    return { name, label: `Column ${name}, ${holds}`, pieces, squares };
  });
  return [columns];
}

/** @param {string} fen */
function readCheckers(fen) {
  /** @type {Map<string, Cell>} */
  const held = new Map();
  for (const list of fen.split(":").slice(1)) {
    const isWhite = list.startsWith("W");
    for (const [, king, square] of list.matchAll(/(K?)(\d+)/g)) {
      /** @type {Piece} */
      const piece = { shape: king ? "crowned" : "man", tone: isWhite ? "light" : "dark" };
      held.set(
        square,
        cell(square, piece, `${isWhite ? "white" : "black"} ${king ? "king" : "man"}`),
      );
    }
  }
  return EIGHT.map((row) =>
    EIGHT.map((column) => {
      const name = (row + column) % 2 ? String(row * 4 + Math.floor(column / 2) + 1) : "";
      return held.get(name) ?? cell(name);
    }),
  );
}

/** @param {string} fen */
function readChess(fen) {
  const ranks = fen.split(" ")[0].replace(/\d/g, (empties) => ".".repeat(Number(empties)));
  return ranks.split("/").map((letters, row) =>
    [...letters].map((letter, column) => {
      const name = LETTERS[column] + (8 - row);
      if (letter === ".") return cell(name);
      const side = letter === letter.toUpperCase() ? "white" : "black";
      const piece = chessman(letter, side);
      return cell(name, piece, `${side} ${piece.shape}`);
    }),
  );
}

/**
 * @param {string} letter
 * @param {string} side
 * @returns {Piece}
 */
function chessman(letter, side) {
  return { shape: CHESSMEN[letter.toLowerCase()], tone: side === "white" ? "light" : "dark" };
}

/** @param {string} position */
function slashed(position) {
  return position.split(" ")[0].split("/");
}

/** @param {string} position */
function inEights(position) {
  return EIGHT.map((row) => position.slice(row * 8, row * 8 + 8));
}

/** @type {Record<string, Design>} */
const BY_NAME = {
  tictactoe: placing("Tic-tac-toe", "paper", X_AND_O, PENCIL, slashed),
  mnk: placing("k in a row", "squared", X_AND_O, PENCIL, slashed),
  connect4: {
    title: "Connect Four",
    look: "rack",
    sides: X_AND_O,
    names: "columns",
    read: readColumns,
    path: (move) => [move],
    drawnDepth: () => 3,
  },
  othello: {
    ...placing("Othello", "baize", { x: "Black", o: "White" }, DISCS, inEights),
    drawnDepth: () => 3,
  },
  checkers: {
    title: "Checkers",
    look: "chequered",
    sides: { black: "Black", white: "White" },
    names: "cells",
    turnedFor: "black",
    read: readCheckers,
    path: (move) => move.split(/[-x]/),
    drawnDepth: () => 3,
    endings: { win: "Win", loss: "Loss" },
  },
  chess: {
    title: "Chess",
    look: "chequered",
    sides: { white: "White", black: "Black" },
    names: "edges",
    turnedFor: "black",
    read: readChess,
    path: (move) => [move.slice(0, 2), move.slice(2, 4)],
    drawnDepth: () => 2,
    endings: { win: "Mate", loss: "Mated" },
    moveNumber: (fen) => Number(fen.split(" ")[5]),
    choice: (move, side) => chessman(move.slice(4), side),
    rank: (move) => "qrbn".indexOf(move.slice(4)),
  },
};

/** In the order in which the page offers them. */
export const DESIGNS = new Map(Object.entries(BY_NAME));
