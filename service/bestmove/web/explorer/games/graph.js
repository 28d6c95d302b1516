// The first player's winning chances over a reviewed game.

import { html, svg } from "../shell/dom.js";

/**
 * @import { ReviewedMove } from "../answers.d.ts"
 * @import { Match } from "./match.js"
 */

const [WIDTH, HEIGHT, MARGIN] = [400, 100, 6];

/**
 * The first player's share after each number of plies. Empty for a game with no scale of chances.
 * @param {Match} match
 * @param {ReviewedMove[]} moves
 */
export function sharesOf(match, moves) {
  /** @type {Map<number, number>} */
  const shares = new Map();
  if (moves.some(({ win_chance }) => win_chance === null)) return shares;
  for (const { ply, win_chance, loss, to_move } of moves) {
    const [before, after] = [Number(win_chance) + Number(loss), Number(win_chance)];
    if (!shares.has(ply - 1)) shares.set(ply - 1, match.forFirst(before, to_move));
    shares.set(ply, match.forFirst(after, to_move));
  }
  return shares;
}

/**
 * @param {Match} match
 * @param {ReviewedMove[]} moves
 * @param {(ply: number) => void} onStep
 */
export function drawGraph(match, moves, onStep) {
  const shares = sharesOf(match, moves);
  if (shares.size === 0) return [];
  const plies = Math.max(...shares.keys());
  const across = (/** @type {number} */ ply) => (WIDTH * Math.min(ply, plies)) / plies;
  const pointAt = (/** @type {number} */ ply) => [
    across(ply),
    HEIGHT * (1 - Number(shares.get(ply))),
  ];
  const points = [...shares.keys()].map(pointAt);
  const judged = moves.flatMap(({ judgement, ply }) => {
    const [cx, cy] = pointAt(ply);
    return judgement ? svg("circle", { cx, cy, r: 3.5, class: judgement }) : [];
  });
  const title = `Winning chances of ${match.firstPlayer}, move by move`;
  const viewBox = [-MARGIN, -MARGIN, WIDTH + 2 * MARGIN, HEIGHT + 2 * MARGIN].join(" ");
  const ground = svg("rect", { width: WIDTH, height: HEIGHT });
  const graph = svg(
    "svg",
    { viewBox, class: "graph", role: "img", "aria-label": title },
    ground,
    svg("polygon", { points: [[points[0][0], HEIGHT], ...points, [WIDTH, HEIGHT]].join(" ") }),
    svg("path", { class: "even", d: `M0 ${HEIGHT / 2}h${WIDTH}` }),
    svg("polyline", { points: points.join(" ") }),
    svg("path", { class: "now", d: `M${across(Math.min(match.ply, match.fork))} 0v${HEIGHT}` }),
    ...judged,
  );
  graph.addEventListener("click", ({ clientX }) => {
    const { left, width } = ground.getBoundingClientRect();
    onStep(Math.round(((clientX - left) / width) * plies));
  });
  return [html("figure", {}, graph, html("figcaption", { class: "hint" }, `${title}.`))];
}
