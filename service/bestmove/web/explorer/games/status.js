// The line above the board: whose turn it is, or how the game ended.

import { byId, html } from "../shell/dom.js";
import { capitalised } from "./setup.js";

/**
 * @import { PositionAnswer } from "../answers.d.ts"
 * @import { Match } from "./match.js"
 */

/**
 * @param {string} headline
 * @param {string} [detail]
 */
export function showStatus(headline, detail = "") {
  byId("game-status", HTMLElement).replaceChildren(html("strong", {}, headline), " ", detail);
}

/**
 * @param {Match} match
 * @param {PositionAnswer} position
 * @param {boolean} isYours
 */
export function showTurn(match, position, isYours) {
  const { result, to_move, discs = {} } = position;
  const name = (/** @type {string} */ side) => capitalised(match.nameOf(side));
  const counts = Object.entries(discs).map(([side, count]) => `${name(side)} ${count}`);
  const score = counts.length ? ` ${counts.join(", ")}.` : "";
  if (result) {
    const headline = result === "draw" ? "Draw" : `${name(result)} wins`;
    showStatus(headline, whyOver(position, name(to_move)) + score);
  } else if (match.isDrawClaimed && !match.behind) {
    showStatus("Draw", "Claimed by repetition, or for too many moves without progress.");
  } else {
    const headline = `${name(to_move)} ${isYours ? "to move" : "is thinking…"}`;
    showStatus(headline, whatIsNew(match, position) + score);
  }
}

/**
 * @param {PositionAnswer} position
 * @param {string} mover
 */
function whyOver({ reason, discs, winning_line = [] }, mover) {
  const reasons = {
    checkmate: "Checkmate.",
    stalemate: `Stalemate: ${mover} has no move.`,
    insufficient_material: "Neither side has the material to mate.",
    no_moves: discs ? "Neither side can move." : `${mover} has no move.`,
    line: `${winning_line.length} in a row.`,
    full_board: "The board is full.",
  };
  return reason ? reasons[reason] : "";
}

/**
 * @param {Match} match
 * @param {PositionAnswer} position
 */
function whatIsNew({ history, ply }, { discs, in_check, legal_moves, can_claim_draw }) {
  const last = history[ply - 1]?.move_text;
  const hasPassed = discs && last === "pass";
  const sentences = [
    in_check && "Check.",
    hasPassed ? "The other side had no move, and passed." : last && `Last move ${last}.`,
    discs && legal_moves[0] === "pass" && "There is no move but to pass.",
    can_claim_draw && "A draw may be claimed.",
  ];
  return sentences.filter(Boolean).join(" ");
}
