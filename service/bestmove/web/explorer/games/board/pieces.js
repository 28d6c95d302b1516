// The pieces, drawn on a square of 100 by 100 so that none depends on the reader's fonts.

import { svg } from "../../shell/dom.js";

/**
 * @import { BoardAnswer } from "../../answers.d.ts"
 *
 * @typedef {{shape: string, tone: string, name: string}} Piece Its name is for screen readers.
 */

/**
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
export function circle(x, y, radius) {
  const arc = `a${radius} ${radius} 0 1 0`;
  return `M${x - radius} ${y}${arc} ${2 * radius} 0${arc} ${-2 * radius} 0z`;
}

const BASE = "M25 87v-5q0-7 7-7h36q7 0 7 7v5z";
const DISC = circle(50, 50, 41);
const CROWN_TIPS = circle(19, 31, 4.5) + circle(38, 19, 4.5) + circle(62, 19, 4.5);

/**
 * Each shape's filled parts, from the back to the front, and the lines drawn over them. The
 * strongest pieces come last.
 * @type {Record<string, {parts: string[], lines: string}>}
 */
const SHAPES = {
  cross: { parts: [], lines: "M27 27l46 46M73 27L27 73" },
  nought: { parts: [], lines: circle(50, 50, 26) },
  disc: { parts: [DISC], lines: "" },
  crossed: { parts: [DISC], lines: "M37 37l26 26M63 37L37 63" },
  ringed: { parts: [DISC], lines: circle(50, 50, 16) },
  man: { parts: [circle(50, 50, 38)], lines: circle(50, 50, 26) },
  crowned: { parts: [circle(50, 50, 38)], lines: "M33 64l-5-26 13 10 9-17 9 17 13-10-5 26z" },
  pawn: {
    parts: [
      "M43 51c0 11-3 18-9 24h32c-6-6-9-13-9-24z",
      circle(50, 33, 12),
      "M39 44h22a3.5 3.5 0 0 1 0 7H39a3.5 3.5 0 0 1 0-7z",
      BASE,
    ],
    lines: "",
  },
  knight: {
    parts: [
      "M33 75c0-13 13-16 16-29-4 4-9 5-13 6l-5 6c-5 1-11-3-12-8l13-21 6-4 1-12 10 8c19 1 28 20 22 54z",
      BASE,
    ],
    lines: "M39 34l-1 2M57 30c7 7 9 19 7 35M35 75h32",
  },
  bishop: {
    parts: [
      "M42 62l-6 13h28l-6-13z",
      "M50 21c11 8 18 17 18 27 0 6-4 11-9 14H41c-5-3-9-8-9-14 0-10 7-19 18-27z",
      circle(50, 16, 5),
      BASE,
    ],
    lines: "M57 35l-8 12M42 62h16M37 75h26",
  },
  rook: {
    parts: ["M37 41l-3 34h32l-3-34z", "M29 18h10v8h6v-8h10v8h6v-8h10v15l-8 8H37l-8-8z", BASE],
    lines: "M38 41h24M35 75h30",
  },
  queen: {
    parts: [
      "M33 75L19 33l17 18 2-30 12 27 12-27 2 30 17-18-14 42z",
      CROWN_TIPS + circle(81, 31, 4.5),
      BASE,
    ],
    lines: "M35 66q15-5 30 0M35 75h30",
  },
  king: {
    parts: [
      "M47 8h6v7h7v6h-7v14h-6V21h-7v-6h7z",
      "M50 29c10 0 11 12 0 28-11-16-10-28 0-28z",
      "M33 75c-2-11-15-16-14-28 2-13 23-13 31 5 8-18 29-18 31-5 1 12-12 17-14 28z",
      BASE,
    ],
    lines: "M50 53v10M35 66q15-5 30 0M35 75h30",
  },
};

/** @type {Record<string, string>} */
const TONES = { X: "first", O: "second", Black: "dark", White: "light" };
/** @type {Record<string, string[]>} */
const STONES = { X: ["cross", "crossed"], O: ["nought", "ringed"] };

/** @param {string} shape */
export function strengthOf(shape) {
  return Object.keys(SHAPES).indexOf(shape);
}

/**
 * A side's colour. Of sides with other names, the first is drawn as Black.
 * @param {string} side
 * @param {BoardAnswer} board
 */
export function toneOf(side, { sides }) {
  return TONES[sides[side]] ?? (side === Object.keys(sides)[0] ? "dark" : "light");
}

/**
 * How a piece of this board is drawn.
 * @param {string} side
 * @param {string | undefined} shape
 * @param {BoardAnswer} board
 * @returns {Piece}
 */
export function pieceOf(side, shape, board) {
  const [called, tone] = [board.sides[side], toneOf(side, board)];
  const stone = STONES[called]?.[Number(board.look !== "paper")] ?? "disc";
  const kind = shape === "crowned" ? "king" : shape;
  const name = kind ? `${called.toLowerCase()} ${kind}` : called;
  return { shape: shape ?? stone, tone, name };
}

/**
 * @param {Piece} piece
 * @param {"svg" | "g"} tag A picture of its own, or a part of a larger one.
 */
export function drawPiece({ shape, tone }, tag = "svg") {
  const { parts, lines } = SHAPES[shape];
  const frame = tag === "svg" ? { viewBox: "0 0 100 100", "aria-hidden": "true" } : {};
  return svg(
    tag,
    { ...frame, class: `piece ${shape} ${tone}` },
    ...parts.map((d) => svg("path", { d })),
    ...(lines ? [svg("path", { d: lines, class: "lines" })] : []),
  );
}
