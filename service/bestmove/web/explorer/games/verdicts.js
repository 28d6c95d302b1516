// A move's value in words. Only what the server has proven is called a win, a loss or a draw.

import { counted, showValue } from "../shell/numbers.js";

/** @import { MoveValue } from "../answers.d.ts" */

const OUTCOMES = { win: "Win", loss: "Loss", draw: "Draw" };

/** @param {number} value */
export function signed(value) {
  return (value > 0 ? "+" : "") + showValue(value);
}

/**
 * The few characters that fit on a cell.
 * @param {MoveValue} move
 */
export function badge({ outcome, value }) {
  return outcome ? OUTCOMES[outcome] : signed(value);
}

/** @param {Omit<MoveValue, "move">} move */
export function verdict({ outcome, exact, plies_to_end }) {
  if (!outcome) return exact ? "Exact value" : "Estimate";
  const distance = plies_to_end ? counted(plies_to_end, "ply", "plies") : "";
  return `Proven ${outcome}${distance && ` ${exact ? "in" : "within"} ${distance}`}`;
}
