// What a search has found so far: its line, and the bar of winning chances.

import { byId } from "../shell/dom.js";
import { capitalised } from "./setup.js";
import { percent, worth } from "./verdicts.js";

/**
 * @import { SearchAnswer } from "../answers.d.ts"
 * @import { Match } from "./match.js"
 */

/**
 * @param {Match} match
 * @param {SearchAnswer} soFar
 * @param {boolean} showsValues
 */
export function showThinking(match, soFar, showsValues) {
  const value = `${worth(soFar, match)} for ${match.nameOf(soFar.to_move)}`;
  const found = showsValues ? `: ${value}, by ${soFar.pv_text.join(" ")}` : "…";
  byId("thinking", HTMLElement).textContent = `Depth ${soFar.stats.depth}${found}`;
  if (showsValues) showChance(match, soFar.win_chance, soFar.to_move);
}

export function clearThinking() {
  byId("thinking", HTMLElement).textContent = "";
}

/**
 * @param {Match} match
 * @param {number | null} chance Null hides the bar.
 * @param {string} side Whose chance it is.
 */
export function showChance(match, chance, side = "") {
  const bar = byId("chances", HTMLElement);
  bar.classList.toggle("unknown", chance === null);
  bar.dataset.first = match.firstPlayer;
  if (chance === null) return;
  const share = match.forFirst(chance, side);
  bar.style.setProperty("--share", String(share));
  byId("chance", HTMLElement).textContent = `${capitalised(match.firstPlayer)} ${percent(share)}`;
}
