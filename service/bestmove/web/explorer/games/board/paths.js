// The ways in which each move can be clicked.

import { isTray, targetOf } from "./layout.js";

/**
 * @import { BoardAnswer } from "../../answers.d.ts"
 *
 * @typedef {{move: string, targets: string[]}} Path
 */

/**
 * @param {BoardAnswer | null | undefined} board
 * @param {string[]} moves
 * @returns {Path[]}
 */
export function pathsOf(board, moves) {
  const paths = moves.map((move) => {
    const targets = board?.moves[move]?.map((name) => targetOf(board, name)) ?? [];
    return { move, targets };
  });
  if (!board || !isInSteps(board)) return paths;
  const ordered = paths.flatMap(({ move, targets }) =>
    orders(board, stepsIn(targets), []).map((order) => ({ move, targets: order })),
  );
  return [...ordered, ...detours(ordered)];
}

/**
 * Whether a move's cells are pairs, each of which carries one piece, in any order.
 * @param {BoardAnswer} board
 */
export function isInSteps({ look }) {
  return look === "triangles";
}

/** @param {string[]} targets */
export function stepsIn(targets) {
  return targets.flatMap((_, index) => (index % 2 ? [] : [targets.slice(index, index + 2)]));
}

/**
 * The board in the middle of a move.
 * @param {BoardAnswer} board
 * @param {string[]} targets
 */
export function afterSteps(board, targets) {
  const cells = { ...board.cells };
  for (const [from, to] of isInSteps(board) ? stepsIn(targets) : []) {
    if (!to) break;
    const { side, count = 1 } = cells[from];
    cells[from] = { ...cells[from], count: count - 1 };
    const there = cells[to].side === side ? (cells[to].count ?? 1) : 0;
    cells[to] = { ...cells[to], side, count: there + 1 };
  }
  return { ...board, cells };
}

/**
 * The different orders of the steps in which no piece leaves a cell before it has come there, or
 * overtakes one that leaves a tray.
 * @param {BoardAnswer} board
 * @param {string[][]} steps
 * @param {string[]} taken
 * @returns {string[][]}
 */
function orders(board, steps, taken) {
  if (steps.length === 0) return [taken];
  const mover = board.cells[taken[0] ?? steps[0][0]].side;
  return steps.flatMap((step, index) => {
    const { side, count = 1 } = board.cells[step[0]];
    const gains = taken.map((name, at) => (name === step[0] ? (at % 2 ? 1 : -1) : 0));
    const pieces = gains.reduce((sum, gain) => sum + gain, side === mover ? count : 0);
    const isNew = steps.findIndex((other) => String(other) === String(step)) === index;
    const isGiven = index === 0;
    const waits = isTray(steps[0][0]) && !isTray(step[0]);
    if (!isGiven && (waits || !isNew || pieces <= 0)) return [];
    return orders(board, steps.toSpliced(index, 1), [...taken, ...step]);
  });
}

/**
 * A piece that takes two steps may stop at any other cell where a move's first step can end.
 * @param {Path[]} paths
 */
function detours(paths) {
  const pairs = paths.filter(({ targets }) => targets.length === 4);
  const known = new Set(pairs.map(({ targets }) => String(targets)));
  return pairs.flatMap(({ move, targets: [from, stop, again, to] }) => {
    const firsts = stop === again ? pairs.filter(({ targets }) => targets[0] === from) : [];
    const routes = [...new Set(firsts.map(({ targets }) => targets[1]))]
      .filter((other) => other !== to)
      .map((other) => [from, other, other, to]);
    return routes
      .filter((route) => !known.has(String(route)))
      .map((targets) => ({ move, targets }));
  });
}
