// The first player's winning chances over a reviewed game.

import { html, svg } from "../shell/dom.js";

/**
 * @import { ReviewedMove } from "../answers.d.ts"
 * @import { Match } from "./match.js"
 */

const [WIDTH, HEIGHT, MARGIN] = [400, 100, 6];

/**
 * The graph, or nothing for a game with no scale of chances.
 * @param {Match} match
 * @param {ReviewedMove[]} moves
 * @param {(ply: number) => void} onStep
 */
export function drawGraph(match, moves, onStep) {
  if (moves.length === 0 || moves.some(({ win_chance }) => win_chance === null)) return [];
  const [first] = moves;
  const shares = [
    match.forFirst(Number(first.win_chance) + Number(first.loss), first.to_move),
    ...moves.map(({ win_chance, to_move }) => match.forFirst(Number(win_chance), to_move)),
  ];
  const points = shares.map((share, ply) => [(WIDTH * ply) / moves.length, HEIGHT * (1 - share)]);
  const judged = moves.flatMap(({ judgement }, index) => {
    const [cx, cy] = points[index + 1];
    return judgement ? svg("circle", { cx, cy, r: 3.5, class: judgement }) : [];
  });
  const now = points[match.ply] ? `M${points[match.ply][0]} 0v${HEIGHT}` : "";
  const title = `Winning chances of ${match.firstPlayer}, move by move`;
  const viewBox = [-MARGIN, -MARGIN, WIDTH + 2 * MARGIN, HEIGHT + 2 * MARGIN].join(" ");
  const ground = svg("rect", { width: WIDTH, height: HEIGHT });
  const graph = svg(
    "svg",
    { viewBox, class: "graph", role: "img", "aria-label": title },
    ground,
    svg("polygon", { points: [[0, HEIGHT], ...points, [WIDTH, HEIGHT]].join(" ") }),
    svg("path", { class: "even", d: `M0 ${HEIGHT / 2}h${WIDTH}` }),
    svg("polyline", { points: points.join(" ") }),
    svg("path", { class: "now", d: now }),
    ...judged,
  );
  graph.addEventListener("click", ({ clientX }) => {
    const { left, width } = ground.getBoundingClientRect();
    onStep(Math.round(((clientX - left) / width) * moves.length));
  });
  return [html("figure", {}, graph, html("figcaption", { class: "hint" }, `${title}.`))];
}
