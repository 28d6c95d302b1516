// Where a board's cells and labels lie. The unit is the width of a cell.

/**
 * @import { BoardAnswer, Cell } from "../../answers.d.ts"
 *
 * @typedef {{x: number, y: number, width: number, height: number}} Box Its x and y are its centre.
 * @typedef {Box & {name: string, cell: Cell, isHigh: boolean}} Spot
 * @typedef {{x: number, y: number, text: string, isInside?: boolean}} Label
 */

export const GRIDS = ["paper", "rack", "baize", "chequered"];

/**
 * A cell's height, and the step from one row to the next, where they are not 1.
 * @type {Record<string, [number, number]>}
 */
const ROWS = { hexagons: [0.866, 0.866], pits: [1.4, 1.4], triangles: [5, 5.7] };

/** @type {Record<string, number>} */
const RIMS = { paper: 0.01, baize: 0.01, chequered: 0.01, hexagons: 0.4, triangles: 0.2 };

export class Layout {
  /** @type {Map<string, Spot>} */
  spots = new Map();

  /**
   * @param {BoardAnswer} board
   * @param {boolean} isTurned
   */
  constructor(board, isTurned = false) {
    const cells = Object.entries(board.cells);
    const [height, step] = ROWS[board.look] ?? [1, 1];
    this.board = board;
    this.isTurned = isTurned;
    this.width = Math.max(...cells.map(([, { x }]) => x)) + 1;
    this.height = Math.max(...cells.map(([, { y }]) => y)) * step + height;
    /** The size of text that is as large on every board. */
    this.textSize = Math.max(this.width, this.height, board.look === "pits" ? 4.5 : 0) / 31;
    for (const [name, cell] of cells) {
      // A pit that is alone in its column fills it.
      const isTall = board.look === "pits" && cells.filter(([, { x }]) => x === cell.x).length < 2;
      const centre = [cell.x + 0.5, isTall ? this.height / 2 : cell.y * step + height / 2];
      const [x, y] = isTurned ? [this.width - centre[0], this.height - centre[1]] : centre;
      const size = { width: 1, height: isTall ? this.height : height };
      this.spots.set(name, { name, cell, x, y, ...size, isHigh: y < this.height / 2 });
    }
  }

  /** @param {string[]} names */
  spotsOf(names) {
    return names.flatMap((name) => this.spots.get(name) ?? []);
  }

  /** What a click selects, by name and in reading order: cells, or in a rack whole columns. */
  targets() {
    const spots = [...this.spots.values()].sort((a, b) => a.y - b.y || a.x - b.x);
    return Map.groupBy(spots, ({ name }) => targetOf(this.board, name));
  }

  /** How far the ground reaches past the cells. */
  get rim() {
    return RIMS[this.board.look] ?? 0.08;
  }

  /** From the cells to the middle of a label. */
  get #gap() {
    return this.rim + 0.9 * this.textSize;
  }

  /** @returns {Label[]} */
  labels() {
    const { look } = this.board;
    const [spots, gap] = [[...this.spots.values()], this.#gap];
    const below = this.height + gap;
    if (look === "rack")
      return [...this.targets()].map(([text, [{ x }]]) => ({ x, y: below, text }));
    const rulers = this.#rulers(spots);
    if (rulers) return rulers;
    return spots.flatMap(({ name, cell, x, y, isHigh }) => {
      const text = cell.label ?? (look === "triangles" && isTray(name) ? "" : name);
      if (look === "pits" || look === "triangles")
        return text ? { x, y: isHigh ? -gap : below, text } : [];
      return { x: x - 0.46, y: y - 0.36, text, isInside: true };
    });
  }

  /**
   * Letters and numbers along the edges, if each cell's name is its column's and its row's.
   * @param {Spot[]} spots
   */
  #rulers(spots) {
    if (!spots.every(({ name, cell }) => /^[a-z]\d+$/i.test(name) && !cell.label)) return null;
    const isSlanted = this.board.look === "hexagons";
    const files = [...Map.groupBy(spots, ({ name }) => name[0])];
    const ranks = [...Map.groupBy(spots, ({ name }) => name.slice(1))];
    /** @type {(groups: [string, Spot[]][], axis: "x" | "y") => boolean} */
    const areStraight = (groups, axis) =>
      groups.every(([, line]) => line.every((spot) => spot[axis] === line[0][axis]));
    if (!areStraight(ranks, "y") || !(isSlanted || areStraight(files, "x"))) return null;
    const gap = this.#gap;
    return [
      ...files.map(([text, line]) => {
        const lowest = line.reduce((low, spot) => (spot.y > low.y ? spot : low));
        return { x: lowest.x + (isSlanted ? 0.6 : 0), y: this.height + gap, text };
      }),
      ...ranks.map(([text, line]) => {
        const left = isSlanted ? Math.min(...line.map(({ x }) => x)) - 0.5 : 0;
        return { x: left - gap, y: line[0].y, text };
      }),
    ];
  }
}

/**
 * Among triangles, a cell that has no number is a tray, such as the bar.
 * @param {string} name
 */
export function isTray(name) {
  return !/^\d+$/.test(name);
}

/**
 * The name of what is selected to touch a cell.
 * @param {BoardAnswer} board
 * @param {string} name
 */
export function targetOf({ look, cells }, name) {
  return look === "rack" ? String(cells[name].x + 1) : name;
}

/**
 * The least box that holds these.
 * @param {Box[]} boxes
 * @returns {Box}
 */
export function boxAround(boxes) {
  const across = boxes.flatMap(({ x, width }) => [x - width / 2, x + width / 2]);
  const down = boxes.flatMap(({ y, height }) => [y - height / 2, y + height / 2]);
  const [left, top] = [Math.min(...across), Math.min(...down)];
  const [width, height] = [Math.max(...across) - left, Math.max(...down) - top];
  return { x: left + width / 2, y: top + height / 2, width, height };
}

/**
 * The side that starts nearer the top, if there is one. It sees the board upside down.
 * @param {BoardAnswer} start
 */
export function sideAtTop({ cells, sides }) {
  const meanRow = (/** @type {string} */ side) => {
    const own = Object.values(cells).filter((cell) => cell.side === side);
    const pieces = own.reduce((sum, { count = 1 }) => sum + count, 0);
    return own.reduce((sum, { y, count = 1 }) => sum + y * count, 0) / pieces;
  };
  const names = Object.keys(sides);
  return names.find((side, index) => meanRow(side) < meanRow(names[1 - index]));
}
