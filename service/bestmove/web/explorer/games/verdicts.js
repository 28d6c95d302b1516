// A move's value in words. Only what the server has proven is called a win, a loss or a draw.

import { counted, showValue } from "../shell/numbers.js";

/**
 * @import { Verdict } from "../answers.d.ts"
 * @import { Match } from "./match.js"
 */

const OUTCOMES = { win: "Win", loss: "Loss", draw: "Draw" };
const MATES = { win: "Mate", loss: "Mated" };

export const JUDGEMENTS = {
  inaccuracy: { mark: "?!", words: "an inaccuracy" },
  mistake: { mark: "?", words: "a mistake" },
  blunder: { mark: "??", words: "a blunder" },
};

/** @param {number} value */
export function signed(value) {
  return (value > 0 ? "+" : "") + showValue(value);
}

/** @param {number} chance */
export function percent(chance) {
  // Only a proof is certain.
  const isCertain = chance === 0 || chance === 1;
  return `${isCertain ? 100 * chance : Math.min(Math.max(Math.round(100 * chance), 1), 99)}%`;
}

/**
 * The value, or "Mate in 2" where the number only stands for that.
 * @param {Verdict} move
 * @param {Match} match
 */
export function worth({ value, outcome, exact, plies_to_end }, { game, end }) {
  const isDistance = Math.abs(value) + (plies_to_end ?? 0) === game.mate_value;
  if (!isDistance || !outcome || outcome === "draw") return signed(value);
  if (!plies_to_end) return OUTCOMES[outcome];
  const ending = (end?.in_check === undefined ? OUTCOMES : MATES)[outcome];
  return `${ending} in ${exact ? "" : "≤"}${Math.ceil(plies_to_end / 2)}`;
}

/**
 * The few characters that fit on a cell.
 * @param {Verdict} move
 */
export function badge({ outcome, value }) {
  return outcome ? OUTCOMES[outcome] : signed(value);
}

/** @param {Verdict} move */
export function verdict({ outcome, exact, plies_to_end }) {
  if (!outcome) return exact ? "Exact value" : "Estimate";
  const distance = plies_to_end ? counted(plies_to_end, "ply", "plies") : "";
  return `Proven ${outcome}${distance && ` ${exact ? "in" : "within"} ${distance}`}`;
}
