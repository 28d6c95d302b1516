// Above the board: whose turn it is or how the game ended, the players, the score and the dice.

import { byId, html } from "../shell/dom.js";
import { drawPiece, pieceOf } from "./board/pieces.js";
import { drawDie } from "./dice.js";
import { CHANCE } from "./match.js";
import { capitalised } from "./setup.js";

/**
 * @import { PositionAnswer } from "../answers.d.ts"
 * @import { Match } from "./match.js"
 */

const DRAW_RULES = {
  repetition: "by threefold repetition",
  no_progress: "for too many moves without progress",
};

/**
 * @param {string} headline
 * @param {string} [detail]
 * @param {HTMLElement[]} [seats]
 */
export function showStatus(headline, detail = "", seats = []) {
  byId("game-status", HTMLElement).replaceChildren(html("strong", {}, headline), " ", detail);
  byId("seats", HTMLElement).replaceChildren(...seats);
}

/**
 * @param {Match} match
 * @param {PositionAnswer} position
 * @param {boolean} isThinking
 */
export function showTurn(match, position, isThinking) {
  const { result, to_move, draw_rule } = position;
  const [mover, seats] = [capitalised(match.nameOf(to_move)), seatsOf(match, position)];
  if (result) {
    showStatus(resultInWords(match, result), whyOver(position, mover), seats);
  } else if (draw_rule && match.isDrawClaimed && !match.behind) {
    showStatus("Draw", `Claimed ${DRAW_RULES[draw_rule]}.`, seats);
  } else {
    const isAgain = match.history[match.ply - 1]?.to_move === to_move;
    const turn = `${mover} ${isThinking ? "is thinking…" : isAgain ? "moves again" : "to move"}`;
    const news = whatIsNew(match, position, isAgain && isThinking);
    showStatus(to_move === CHANCE ? "The dice come next" : turn, news, seats);
  }
}

/**
 * @param {Match} match
 * @param {string} result
 */
export function resultInWords(match, result) {
  return result === "draw" ? "Draw" : `${capitalised(match.nameOf(result))} wins`;
}

/**
 * @param {PositionAnswer} position
 * @param {string} mover
 */
function whyOver({ reason, winning_line = [] }, mover) {
  const reasons = {
    checkmate: "Checkmate.",
    stalemate: `Stalemate: ${mover} has no move.`,
    insufficient_material: "Neither side has the material to mate.",
    no_moves: "No move is left.",
    line: `${winning_line.length} in a row.`,
    full_board: "The board is full.",
  };
  return reason ? reasons[reason] : "";
}

/**
 * @param {Match} match
 * @param {PositionAnswer} position
 * @param {boolean} tellsOfExtraTurn
 */
function whatIsNew(
  { history, ply },
  { board, in_check, legal_moves, draw_rule },
  tellsOfExtraTurn,
) {
  const last = history.slice(0, ply).findLast(({ to_move }) => to_move !== CHANCE);
  const isForced = legal_moves.length === 1 && board?.moves[legal_moves[0]].length === 0;
  const sentences = [
    in_check && "Check.",
    tellsOfExtraTurn && "An extra turn.",
    last && `Last move ${last.move_text}.`,
    board?.note,
    isForced && `The only move is ${legal_moves[0]}.`,
    draw_rule && `A draw may be claimed ${DRAW_RULES[draw_rule]}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

/**
 * The two sides, with the dice or the record's result between them.
 * @param {Match} match
 * @param {PositionAnswer} position
 */
function seatsOf(match, { board, to_move, result }) {
  const [first, second] = match.game.sides.map((side) => {
    const [name, score] = [capitalised(match.nameOf(side)), board?.score[side]];
    return html(
      "span",
      { class: side === to_move && !result ? "seat moving" : "seat", "data-side": side },
      board && board.look !== "pits" ? drawPiece(pieceOf(side, undefined, board)) : "",
      html("span", { title: name }, match.players[side] || name),
      " ",
      score === undefined ? "" : html("b", {}, String(score)),
    );
  });
  const last = match.history[match.ply - 1];
  const faces = board?.dice.length ? board.dice : last?.to_move === CHANCE ? [last.move_text] : [];
  const between = faces.length ? faces.map(drawDie) : [match.main ? "" : match.result];
  return [first, html("span", { class: "between" }, ...between), second];
}
