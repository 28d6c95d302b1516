// What is written around the nodes and on the branches. No label is printed over another.

import { svg } from "../shell/dom.js";
import { showValue } from "../shell/numbers.js";
import { heightOf, widthOf, windowLines } from "./glyphs.js";
import { sizeOf } from "./ruler.js";

/**
 * @import { Look, Spot } from "./glyphs.js"
 * @import { TreeNode } from "./model.js"
 *
 * @typedef {{x: number, y: number, width: number, height: number}} Box Around its centre.
 * @typedef {Box & {lines: string[]}} Place
 *
 * @typedef {object} Label
 * @property {string} style Its class in drawing.css.
 * @property {number} size Of its letters, as a scale.
 * @property {Place[]} places Where it may go, best first.
 * @property {number} rank A lower one chooses its place sooner.
 */

const LABEL_PX = 13.5;
const LINE_PX = 16;
const BRANCH_PADDING_PX = 6;
/** Ink spreads to whole pixels. */
const SPREAD_PX = 2;
const SMALLEST_LABEL = 0.85;
const WINDOW_PX = 34;
const RANKS = { current: 0, open: 1, name: 2, branch: 2, window: 3 };

/**
 * The elements of the labels for which there is room. The current node's window always shows.
 * @param {Label[]} labels
 * @param {Box[]} nodes
 * @param {Box[]} marks The crosses and rings, which only a name gives way to.
 * @param {number} stageWidth
 */
export function printLabels(labels, nodes, marks, stageWidth) {
  /** @type {Box[]} */
  const taken = [];
  return labels
    .toSorted((one, other) => one.rank - other.rank)
    .flatMap((label) => {
      const free = label.places.filter(
        (place) =>
          Math.abs(place.x - stageWidth / 2) <= (stageWidth - place.width) / 2 &&
          !taken.some((box) => overlap(box, place)),
      );
      const solid = label.style === "name" ? [...nodes, ...marks] : nodes;
      const clear = free.find((place) => !solid.some((box) => overlap(box, place)));
      const place = clear ?? (label.rank === RANKS.current ? free[0] : undefined);
      if (place) taken.push(place);
      return place ? [print(label, place)] : [];
    });
}

/**
 * The space that a node keeps for itself. Its outline narrows, so a label may come a little inside.
 * @param {TreeNode} node
 * @param {Spot} spot
 * @returns {Box}
 */
export function boxOf(node, { x, y, scale }) {
  return { x, y, width: (widthOf(node) - 6) * scale, height: (heightOf(node) - 6) * scale };
}

/**
 * An inner node's name goes at its left if it fits there, and any other name under its node, where
 * leaves' names may take turns in two rows. It is shortened only if it still does not fit.
 * @param {TreeNode} node
 * @param {Spot} spot
 * @returns {Label[]}
 */
export function nameLabel(node, spot) {
  const { name } = node.source;
  if (!name || node.sketch) return [];
  const { x, y, scale, room } = spot;
  const { size: usual, beside, middle } = margins(node, spot);
  const isLeaf = node.children.length === 0;
  const atLeft = Math.min(room - 2 * beside - WINDOW_PX * usual, x - beside);
  const fits = measure([name], "name", usual).width <= (isLeaf ? room : atLeft);
  const size = fits ? usual : SMALLEST_LABEL;
  /** @param {number} free */
  const within = (free) => measure([shorten(name, free / size - SPREAD_PX)], "name", size);
  /** @type {(free: number, row: number) => Place} */
  const under = (free, row) => {
    const text = within(Math.min(free, 2 * x));
    return { ...text, x, y: y + (heightOf(node) * scale) / 2 + (1.05 * row + 0.6) * text.height };
  };
  const short = fits ? measure([name], "name", size) : within(atLeft);
  const left = { ...short, x: x - beside - short.width / 2, y: middle };
  const inner = fits ? [left, under(room, 0)] : [under(room, 0), left];
  const places = isLeaf ? [under(2 * room, 0), under(2 * room, 1), under(room, 0)] : inner;
  return [{ style: "name", size, places, rank: RANKS.name }];
}

/**
 * α and β at a node's right. On the line being searched they go wherever they fit.
 * @param {TreeNode} node
 * @param {Look} look
 * @param {Spot} spot
 * @returns {Label[]}
 */
export function windowLabel(node, { window, state }, spot) {
  const { size, beside, middle } = margins(node, spot);
  const isNeeded = state === "open" || spot.isCurrent;
  if (!window || !(isNeeded || spot.room >= 2 * beside + WINDOW_PX * size)) return [];
  const style = `window ${state}`;
  const tall = measure(windowLines(window), style, size);
  const flat = measure([tall.lines.join(", ")], style, size);
  const top = spot.y - (heightOf(node) * spot.scale + flat.height) / 2 - 4;
  const places = [
    ...[1, -1].map((side) => ({
      ...tall,
      x: spot.x + side * (beside + tall.width / 2),
      y: middle,
    })),
    ...[0, 1, -1].map((side) => ({ ...flat, x: spot.x + (side * flat.width) / 3, y: top })),
  ];
  const rank = spot.isCurrent ? RANKS.current : isNeeded ? RANKS.open : RANKS.window;
  return [{ style, size, places: isNeeded ? places : places.slice(0, 1), rank }];
}

/**
 * What is written on the branch to a node.
 * @param {TreeNode} node
 * @param {{x: number, y: number}} point
 * @param {number} scale
 * @returns {Label[]}
 */
export function branchLabel(node, point, scale) {
  const [text, size] = [branchText(node), Math.max(scale, SMALLEST_LABEL)];
  const box = measure([text], "branch", size);
  const places = [{ ...box, ...point, width: box.width + BRANCH_PADDING_PX * size }];
  return text ? [{ style: "branch", size, places, rank: RANKS.branch }] : [];
}

/**
 * A label, on a patch that dims the branches behind it.
 * @param {Label} label
 * @param {Place} place
 */
function print({ style, size }, { x, y, width, height, lines }) {
  const [left, top] = [x - width / 2, y - height / 2];
  const start = style.startsWith("window") ? left : x;
  const texts = lines.map((line, row) => {
    const middle = y + (row - (lines.length - 1) / 2) * LINE_PX * size;
    return svg("text", { x: start, y: middle, class: style, "font-size": LABEL_PX * size }, line);
  });
  return svg("g", {}, svg("rect", { x: left, y: top, width, height, rx: 4 }), ...texts);
}

/**
 * @param {string[]} lines
 * @param {string} style
 * @param {number} size
 */
function measure(lines, style, size) {
  const sizes = lines.map((line) => sizeOf(line, ["labels", style]));
  const width = LABEL_PX * Math.max(...sizes.map((each) => each.width));
  const tallest = LABEL_PX * Math.max(...sizes.map((each) => each.height));
  const height = tallest + (lines.length - 1) * LINE_PX;
  return { lines, width: width * size + SPREAD_PX, height: height * size };
}

/**
 * @param {Box} one
 * @param {Box} other
 */
function overlap(one, other) {
  return (
    2 * Math.abs(one.x - other.x) < one.width + other.width &&
    2 * Math.abs(one.y - other.y) < one.height + other.height
  );
}

/**
 * The scale of a node's labels, their distance from its centre, and their height on the screen.
 * @param {TreeNode} node
 * @param {Spot} spot
 */
function margins(node, { y, scale, isCurrent }) {
  return {
    size: Math.max(node.sketch ? Math.min(scale, 1) : scale, SMALLEST_LABEL),
    beside: (widthOf(node) / 2 + (isCurrent ? 7 : 1)) * scale,
    // Beside a MAX node, the free space is higher up.
    middle: node.player === "max" ? y - 9 * scale : y,
  };
}

/**
 * A probability, as a fraction if it is a simple one; or the number of a move at the root.
 * @param {TreeNode} node
 */
function branchText(node) {
  const { probability, name } = node.source;
  if (probability === undefined) return node.level === 1 && !name ? String(node.index) : "";
  for (let whole = 2; whole <= 36; whole++) {
    const parts = Math.round(probability * whole);
    if (parts % whole && Math.abs(parts / whole - probability) < 1e-9) return `${parts}/${whole}`;
  }
  return showValue(probability);
}

/**
 * As much of a name as fits, but at least two letters, or one and an ellipsis.
 * @param {string} name
 * @param {number} room Pixels.
 */
function shorten(name, room) {
  /** @param {string} text */
  const fits = (text) => measure([text], "name", 1).width <= room;
  const [first, ...rest] = name;
  if (rest.length < 2 || fits(name)) return name;
  let kept = first;
  for (const letter of rest) {
    if (!fits(`${kept}${letter}…`)) break;
    kept += letter;
  }
  return `${kept}…`;
}
