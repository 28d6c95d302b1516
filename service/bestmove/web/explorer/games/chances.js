// The bar of winning chances.

import { byId } from "../shell/dom.js";
import { toneOf } from "./board/pieces.js";
import { capitalised } from "./setup.js";
import { percent } from "./verdicts.js";

/** @import { Match } from "./match.js" */

export class Chances {
  #bar = byId("chances", HTMLElement);
  #isReviewed = false;

  /**
   * For a new position. What a review says of it stands, whatever a search finds later.
   * @param {Match} match
   * @param {number} [reviewed] The first player's share.
   */
  reset(match, reviewed) {
    this.#isReviewed = false;
    this.show(match, reviewed ?? null, match.game.sides[0]);
    this.#isReviewed = reviewed !== undefined;
  }

  /**
   * @param {Match} match
   * @param {number | null} chance Null empties the bar.
   * @param {string} side Whose chance it is.
   */
  show(match, chance, side = "") {
    if (this.#isReviewed) return;
    const share = match.forFirst(chance ?? 0, side);
    const words = `${capitalised(match.firstPlayer)} ${percent(share)}`;
    this.#bar.classList.toggle("unknown", chance === null);
    this.#bar.dataset.first = match.board ? toneOf(match.game.sides[0], match.board) : "";
    this.#bar.style.setProperty("--share", String(share));
    this.#bar.textContent = chance === null ? "" : words;
  }
}
