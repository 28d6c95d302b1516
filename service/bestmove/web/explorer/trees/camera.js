// Where the tree is on the screen. Zooming spreads it sideways and hardly moves the levels, so the
// top of a wide tree stays readable while its leaves shrink to a band.

import { clamp } from "../shell/numbers.js";

/**
 * @import { Layout } from "./layout.js"
 * @import { Tree } from "./model.js"
 */

const MARGIN = { side: 8, top: 44, bottom: 56 };
const LEVEL_NAMES_WIDTH = 52;
const NARROW = 560;
const LEVEL_GAP = { overview: 26, readable: 44, most: 190 };
const WIDEST_LEAF = { plain: 130, board: 170 };
const READABLE_LEAF = 36;

export class Camera {
  width = 0;
  height = 0;
  #columns = 1;
  #depth = 0;
  #hasBoards = false;
  #firstZoom = 1;
  #zoom = 1;
  /** The column and the level that are in the middle of the view. */
  #middle = { column: 0, level: 0 };

  /**
   * @param {Tree} tree
   * @param {Layout} layout
   */
  frame(tree, { width, opening }) {
    this.#columns = width;
    this.#firstZoom = width / opening;
    this.#hasBoards = tree.root.sketch !== undefined;
    this.#depth = tree.levels.length - 1;
    this.fit();
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    this.width = width;
    this.height = height;
    this.zoomBy(1);
  }

  fit() {
    this.#middle = { column: this.#columns / 2, level: 0 };
    this.#zoom = this.#firstZoom;
    this.zoomBy(1);
  }

  /** Pixels kept free at the left for the levels' names. */
  get gutter() {
    return this.width < NARROW ? 0 : LEVEL_NAMES_WIDTH;
  }

  /** Pixels for each leaf. */
  get slot() {
    return this.#fittingSlot * this.#zoom;
  }

  /** Pixels between levels. */
  get gap() {
    // While the leaves are too small to read anyway, the levels close up so that more of them fit.
    const least = clamp(2 * this.slot, LEVEL_GAP.overview, LEVEL_GAP.readable);
    return clamp(this.#view.height / Math.max(this.#depth, 1), least, LEVEL_GAP.most);
  }

  get isTallerThanView() {
    return Math.floor(this.#depth * this.gap) > this.#view.height;
  }

  /** @param {number} column */
  x(column) {
    return this.#view.x + (column - this.#middle.column) * this.slot;
  }

  /** @param {number} level */
  y(level) {
    return this.#view.y + (level - this.#middle.level) * this.gap;
  }

  /**
   * @param {number} right Pixels.
   * @param {number} down
   */
  pan(right, down) {
    this.#moveTo(this.#middle.column - right / this.slot, this.#middle.level - down / this.gap);
  }

  /**
   * Zooms, keeping in place whatever is at `x`.
   * @param {number} factor
   */
  zoomBy(factor, x = this.#view.x) {
    const offset = x - this.#view.x;
    const column = this.#middle.column + offset / this.slot;
    this.#zoom = clamp(this.#zoom * factor, 1, this.#widestLeaf / this.#fittingSlot);
    this.#moveTo(column - offset / this.slot, this.#middle.level);
  }

  /**
   * Zooms until the leaves can be read.
   * @param {number} column What to keep in the middle.
   */
  closeUp(column) {
    this.zoomBy(READABLE_LEAF / this.slot);
    this.#moveTo(column, this.#depth);
  }

  /**
   * Brings a node to the middle, if it is out of view.
   * @param {number} column
   * @param {number} level
   */
  reveal(column, level) {
    const { x, y, width, height } = this.#view;
    this.#moveTo(
      Math.abs(this.x(column) - x) > (width - this.slot) / 2 + 1 ? column : this.#middle.column,
      Math.abs(this.y(level) - y) > height / 2 ? level : this.#middle.level,
    );
  }

  /** The size and the centre of the part that the tree may fill. */
  get #view() {
    // Half a gutter at the right leaves room for the last node's α and β.
    const width = Math.max(1, this.width - 1.5 * this.gutter - 2 * MARGIN.side);
    // Boards grow to fill their rows, so they need half a row above and below.
    const half = this.height / (this.#depth + 1) / 2;
    const { top, bottom } = this.#hasBoards ? { top: half, bottom: half } : MARGIN;
    const height = Math.max(1, this.height - top - bottom);
    return { width, height, x: this.gutter + MARGIN.side + width / 2, y: top + height / 2 };
  }

  get #fittingSlot() {
    return Math.min(this.#view.width / this.#columns, this.#widestLeaf);
  }

  get #widestLeaf() {
    return this.#hasBoards ? WIDEST_LEAF.board : WIDEST_LEAF.plain;
  }

  /**
   * @param {number} column
   * @param {number} level
   */
  #moveTo(column, level) {
    this.#middle = {
      column: within(column, this.#view.width / this.slot, this.#columns),
      level: within(level, this.#view.height / this.gap, this.#depth),
    };
  }
}

/**
 * The nearest middle for which a view of size `seen` shows nothing but the tree, or all of it.
 * @param {number} middle
 * @param {number} seen
 * @param {number} whole
 */
function within(middle, seen, whole) {
  return seen >= whole ? whole / 2 : clamp(middle, seen / 2, whole - seen / 2);
}
