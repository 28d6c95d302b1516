// An empty board, in each look.

import { svg } from "../../shell/dom.js";
import { boxAround, GRIDS, isTray } from "./layout.js";
import { circle, toneOf } from "./pieces.js";

/** @import { Box, Layout, Spot } from "./layout.js" */

/** How far a side's edge stands out from a board of hexagons. */
const EDGE = 0.3;

/**
 * @param {Box} box
 * @param {number} inset
 * @param {number} radius
 */
export function rectangle({ x, y, width, height }, inset = 0, radius = 0) {
  const [across, down] = [width, height].map((side) => side - 2 * inset - 2 * radius);
  /** @type {(right: number, below: number) => string} */
  const corner = (right, below) =>
    radius ? `a${radius} ${radius} 0 0 1 ${right * radius} ${below * radius}` : "";
  const upper = `M${x - across / 2} ${y - down / 2 - radius}h${across}${corner(1, 1)}v${down}`;
  return `${upper}${corner(-1, 1)}h${-across}${corner(-1, -1)}v${-down}${corner(1, -1)}z`;
}

/**
 * A cell's shape, as a path.
 * @param {string} look
 * @param {Spot} spot
 */
export function outline(look, spot) {
  const { x, y, height, isHigh } = spot;
  switch (look) {
    case "hexagons":
      return `M${x} ${y - 0.577}l.5 .289v.577l-.5 .289l-.5 -.289v-.577z`;
    case "rack":
    case "lines":
      return circle(x, y, 0.46);
    case "pits":
      return rectangle(spot, 0.07, 0.43);
    case "triangles": {
      const tip = isHigh ? height : -height;
      return isTray(spot.name) ? rectangle(spot, 0.02) : `M${x - 0.5} ${y - tip / 2}h1l-.5 ${tip}z`;
    }
    default:
      return rectangle(spot);
  }
}

/**
 * @param {string} kind Its class.
 * @param {string[]} parts
 */
function path(kind, parts) {
  return svg("path", { class: kind, d: parts.join("") });
}

/** @param {Layout} layout */
export function drawGround(layout) {
  const { board, width, height } = layout;
  const spots = [...layout.spots.values()];
  const whole = { x: width / 2, y: height / 2, width, height };
  const outlines = (/** @type {Spot[]} */ some) => some.map((spot) => outline(board.look, spot));
  const points = spots.filter((spot) => !isTray(spot.name));
  const dots = (/** @type {number} */ radius) => spots.map(({ x, y }) => circle(x, y, radius));
  const slab = (/** @type {number} */ radius) =>
    path("ground", [rectangle(whole, -layout.rim, radius)]);
  /** @type {Record<string, () => SVGElement[]>} */
  const looks = {
    rack: () => [slab(0.25), path("holes", dots(0.41))],
    hexagons: () => [...edges(layout), path("ground", outlines(spots))],
    lines: () => [slab(0.15), path("dots", dots(0.11))],
    pits: () => [slab(0.5), path("holes", outlines(spots))],
    triangles: () => [
      slab(0.1),
      path("holes", outlines(spots.filter(({ name }) => isTray(name)))),
      path("even", outlines(points.filter(({ name }) => Number(name) % 2 === 0))),
      path("odd", outlines(points.filter(({ name }) => Number(name) % 2 === 1))),
    ],
  };
  const joins = board.lines.map((ends) => layout.spotsOf(ends).map(({ x, y }) => `${x} ${y}`));
  const frames = GRIDS.includes(board.look) || board.look === "lines" ? board.regions : [];
  return [
    ...(looks[board.look]?.() ?? grid(layout, whole)),
    path(
      "joins",
      joins.map(([from, to]) => `M${from}L${to}`),
    ),
    path(
      "regions",
      frames.map(({ cells }) => rectangle(boxAround(layout.spotsOf(cells)))),
    ),
  ];
}

/**
 * @param {Layout} layout
 * @param {Box} whole
 */
function grid({ board, width, height, isTurned, spots }, whole) {
  const ground = path("ground", [rectangle(whole)]);
  if (board.look !== "chequered") {
    return [
      ground,
      path(
        "squares",
        [...spots.values()].map((spot) => rectangle(spot)),
      ),
    ];
  }
  const dark = [];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if ((x + y + (isTurned ? width + height : 0)) % 2) dark.push(`M${x} ${y}h1v1h-1z`);
    }
  }
  return [ground, path("odd", dark)];
}

/**
 * Each side's regions, drawn behind the board and a little outwards, so that they show as edges.
 * @param {Layout} layout
 */
function edges(layout) {
  const { board, width, height } = layout;
  return board.regions.flatMap(({ cells, side }) => {
    const spots = layout.spotsOf(cells);
    const { x, y } = boxAround(spots);
    const angle = Math.atan2(y - height / 2, x - width / 2);
    const [right, down] = [EDGE * Math.cos(angle), EDGE * Math.sin(angle)];
    const moved = spots.map((spot) => ({ ...spot, x: spot.x + right, y: spot.y + down }));
    const shapes = moved.map((spot) => outline(board.look, spot));
    return side ? path(`edge ${toneOf(side, board)}`, shapes) : [];
  });
}
