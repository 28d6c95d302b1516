// Rolling the dice, and showing them.

import { html, svg } from "../shell/dom.js";

/** @import { PositionAnswer } from "../answers.d.ts" */

/** Each face's pips, among nine places in reading order. */
const FACES = ["", "4", "26", "246", "0268", "02468", "023568"];

/**
 * One of the position's rolls, by their probabilities.
 * @param {PositionAnswer} position
 */
export function roll({ legal_moves, probabilities = [] }) {
  let rest = Math.random();
  for (const [index, move] of legal_moves.entries()) {
    rest -= probabilities[index];
    if (rest < 0) return move;
  }
  return legal_moves[0];
}

/**
 * A die with pips, or with the roll's name if that is no face.
 * @param {string | number} face
 */
export function drawDie(face) {
  const die = html("span", { class: "die", role: "img", "aria-label": `Rolled ${face}` });
  const pips = [...(/^\d$/.test(String(face)) ? (FACES[Number(face)] ?? "") : "")].map(Number);
  const dots = pips.map((at) => svg("circle", { cx: at % 3, cy: Math.floor(at / 3), r: 0.36 }));
  die.append(dots.length ? svg("svg", { viewBox: "-.9 -.9 3.8 3.8" }, ...dots) : String(face));
  return die;
}
