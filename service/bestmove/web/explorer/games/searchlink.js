// The link to a position's search in the trees view.

import { addressOf } from "../shell/address.js";
import { byId } from "../shell/dom.js";
import { CHANCE } from "./match.js";

/**
 * @import { PositionAnswer } from "../answers.d.ts"
 * @import { Match } from "./match.js"
 */

const link = byId("see-search", HTMLAnchorElement);
// The other view would open as far down the page as this link is.
link.addEventListener("click", () =>
  window.addEventListener("hashchange", () => scrollTo(0, 0), { once: true }),
);

/**
 * @param {Match} match
 * @param {PositionAnswer} position
 * @param {{depth: unknown, algorithm: unknown}} analysis
 */
export function linkToSearch(match, position, { depth, algorithm }) {
  const params = new URLSearchParams({ source: "game", game: match.game.name });
  params.set("game.setup", JSON.stringify(match.fields()));
  params.set("game.depth", String(depth ?? drawnDepth(match, position)));
  if (algorithm === "minimax") params.set("algorithm", "minimax");
  link.href = addressOf("trees", params);
  link.hidden = position.result !== null || position.to_move === CHANCE;
}

/**
 * A depth whose search is small enough to follow.
 * @param {Match} match
 * @param {PositionAnswer} position
 */
function drawnDepth({ history }, { board, in_check, legal_moves: { length: moves } }) {
  if (board?.dice.length || history.some(({ to_move }) => to_move === CHANCE)) return 1;
  if (!board) return 2;
  const empty = Object.values(board.cells).filter(({ side }) => !side).length;
  if (moves !== empty) return moves <= 12 && !in_check ? 3 : 2;
  // Any empty cell may be filled, so the end is that many moves away.
  return empty <= 5 ? empty : 1 + Number(empty <= 36);
}
